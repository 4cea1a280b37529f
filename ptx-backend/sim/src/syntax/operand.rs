//! Parses operands, initialisers and the constant expressions in them.

use super::lexer::{Cursor, Token};
use super::{Initialiser, Literal, Operand};
use crate::error::{Result, error};

/// Binary operators, loosest first.
const PRECEDENCE: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/", "%"]];

impl<'a> Cursor<'a> {
    /// An operand of `call`, where parentheses hold a list and not an expression.
    pub fn call_operand(&mut self) -> Result<Operand<'a>> {
        if self.eat("(")? { self.list(")", Self::operand).map(Operand::List) } else { self.operand() }
    }

    pub fn operand(&mut self) -> Result<Operand<'a>> {
        let first = self.single_operand()?;
        Ok(if self.eat("|")? { Operand::Pair(Box::new([first, self.single_operand()?])) } else { first })
    }

    fn single_operand(&mut self) -> Result<Operand<'a>> {
        if self.eat("{")? {
            return self.list("}", Self::operand).map(Operand::Vector);
        } else if self.eat("[")? {
            return self.list("]", Self::operand).map(Operand::Address);
        } else if self.eat("!")? {
            return Ok(match self.token {
                Token::Name(_) => Operand::Not(self.name()?),
                _ => Operand::Literal(Literal::Integer((self.integer()? == 0).into())),
            });
        } else if !matches!(self.token, Token::Name(name) if name != "WARP_SZ") {
            return self.constant(0).map(Operand::Literal);
        }
        Ok(match (self.name()?, self.token) {
            ("_", _) => Operand::Sink,
            (name, Token::Dotted(component)) => {
                self.advance()?;
                Operand::Component(name, component)
            }
            (name, Token::Symbol("+" | "-")) => Operand::Offset(name, self.offset()?),
            (name, _) => Operand::Name(name),
        })
    }

    pub fn initialiser(&mut self) -> Result<Initialiser<'a>> {
        if self.eat("{")? {
            return self.list("}", Self::initialiser).map(Initialiser::List);
        }
        if let Token::Name(_) = self.token {
            let mut name = self.name()?;
            let generic = name == "generic" && self.eat("(")?;
            if generic {
                name = self.name()?;
                self.expect(")")?;
            }
            return Ok(Initialiser::Address { name, generic, offset: self.offset()? });
        }
        match self.constant(0)? {
            Literal::Integer(mask) if self.eat("(")? => {
                let value = self.nested(Self::initialiser)?;
                self.expect(")")?;
                Ok(Initialiser::Masked(mask, Box::new(value)))
            }
            literal => Ok(Initialiser::Literal(literal)),
        }
    }

    /// The `+4` or `-4` that may follow a name.
    fn offset(&mut self) -> Result<i64> {
        if matches!(self.token, Token::Symbol("+" | "-")) { Ok(self.integer_expression()? as i64) } else { Ok(0) }
    }

    /// An integer literal.
    pub fn integer(&mut self) -> Result<u64> {
        let Token::Literal(Literal::Integer(value)) = self.token else { return Err(self.expected("an integer")) };
        self.advance()?;
        Ok(value)
    }

    pub fn integer_expression(&mut self) -> Result<u64> {
        let position = self.position();
        match self.constant(0)? {
            Literal::Integer(value) => Ok(value),
            _ => Err(error!(Syntax, "expected an integer").at(position)),
        }
    }

    /// An expression whose operators are of `PRECEDENCE[level]` or tighter.
    fn constant(&mut self, level: usize) -> Result<Literal> {
        let mut left = self.unary()?;
        while let Token::Symbol(operator) = self.token
            && let Some(found) = (level..PRECEDENCE.len()).find(|&level| PRECEDENCE[level].contains(&operator))
        {
            let position = self.position();
            self.advance()?;
            left = binary(operator, left, self.constant(found + 1)?)
                .ok_or_else(|| error!(Unsupported, "cannot evaluate `{operator}` on these constants").at(position))?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Literal> {
        let (token, position) = (self.token, self.position());
        if !matches!(token, Token::Literal(_) | Token::Name("WARP_SZ") | Token::Symbol("(" | "+" | "-" | "~")) {
            return Err(self.expected("an operand"));
        }
        self.advance()?;
        match token {
            Token::Literal(literal) => Ok(literal),
            Token::Symbol("(") => {
                let value = self.nested(|cursor| cursor.constant(0))?;
                self.expect(")").map(|()| value)
            }
            Token::Symbol(operator) => match (operator, self.nested(Self::unary)?) {
                ("+", value) => Ok(value),
                ("-", Literal::Integer(value)) => Ok(Literal::Integer(value.wrapping_neg())),
                ("-", Literal::Single(bits)) => Ok(Literal::Single(bits ^ 1 << 31)),
                ("-", Literal::Double(bits)) => Ok(Literal::Double(bits ^ 1 << 63)),
                (_, Literal::Integer(value)) => Ok(Literal::Integer(!value)),
                _ => Err(error!(Syntax, "`~` needs an integer").at(position)),
            },
            _ => Ok(Literal::Integer(32)),
        }
    }
}

fn binary(operator: &str, left: Literal, right: Literal) -> Option<Literal> {
    let (Literal::Integer(a), Literal::Integer(b)) = (left, right) else { return None };
    // Whether a constant is signed is not tracked, so decline where that would matter.
    let non_negative = (a | b) >> 63 == 0;
    Some(Literal::Integer(match operator {
        "|" => a | b,
        "^" => a ^ b,
        "&" => a & b,
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "*" => a.wrapping_mul(b),
        "<<" => a.unbounded_shl(b as u32),
        ">>" if non_negative => a.unbounded_shr(b as u32),
        "/" if non_negative => a.checked_div(b)?,
        "%" if non_negative => a.checked_rem(b)?,
        _ => return None,
    }))
}
