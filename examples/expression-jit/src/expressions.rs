//! Expressions, which are checked as they are translated.

use ptx_backend::builder::ssa::{Access, BinaryOp, Comparison, Conversion, Type, Value, Variable};
use ptx_backend::builder::{Intrinsic, intrinsics};

use crate::Result;
use crate::items::Item;
use crate::statements::Function;
use crate::tokens::Token;
use crate::types::Ty;

/// Where the result of an expression is. It is read only if it is not assigned to.
#[derive(Clone, Copy)]
pub enum Place {
    Nowhere,
    Value(Value),
    Variable(Variable),
    Memory(Value),
}

pub struct Operand {
    pub ty: Ty,
    pub place: Place,
}

impl Operand {
    fn computed(ty: Ty, value: Value) -> Self {
        Self { ty, place: Place::Value(value) }
    }
}

/// What an operator does to integers and to floating-point numbers.
#[derive(Clone, Copy)]
enum Operator {
    Arithmetic(BinaryOp, BinaryOp),
    Comparison(Comparison, Comparison),
    /// If the left operand has this value, that is the result.
    ShortCircuit(bool),
}

/// An operator, and how tightly it binds.
fn operator(text: &str) -> Option<(Operator, u8)> {
    Some(match text {
        "||" => (Operator::ShortCircuit(true), 1),
        "&&" => (Operator::ShortCircuit(false), 2),
        "==" => (Operator::Comparison(Comparison::Eq, Comparison::FEq), 3),
        "!=" => (Operator::Comparison(Comparison::Ne, Comparison::FNe), 3),
        "<" => (Operator::Comparison(Comparison::Slt, Comparison::FLt), 3),
        "<=" => (Operator::Comparison(Comparison::Sle, Comparison::FLe), 3),
        ">" => (Operator::Comparison(Comparison::Sgt, Comparison::FGt), 3),
        ">=" => (Operator::Comparison(Comparison::Sge, Comparison::FGe), 3),
        "+" => (Operator::Arithmetic(BinaryOp::Add, BinaryOp::FAdd), 4),
        "-" => (Operator::Arithmetic(BinaryOp::Sub, BinaryOp::FSub), 4),
        "*" => (Operator::Arithmetic(BinaryOp::Mul, BinaryOp::FMul), 5),
        "/" => (Operator::Arithmetic(BinaryOp::SDiv, BinaryOp::FDiv), 5),
        "%" => (Operator::Arithmetic(BinaryOp::SRem, BinaryOp::FRem), 5),
        _ => return None,
    })
}

const MATH: [&str; 6] = ["llvm.sqrt", "llvm.exp", "llvm.log", "llvm.sin", "llvm.cos", "llvm.floor"];

impl<'s> Function<'_, 's> {
    pub fn expression(&mut self) -> Result<Operand> {
        self.binary(0)
    }

    /// An expression that has a value.
    pub fn value(&mut self) -> Result<(Ty, Value)> {
        self.read_from(Self::expression)
    }

    pub fn value_of(&mut self, wanted: &Ty) -> Result<Value> {
        self.checked(wanted, Self::expression)
    }

    pub fn integer(&mut self) -> Result<(Ty, Value)> {
        let first = self.program.tokens.peek();
        let (ty, value) = self.value()?;
        if ty.is_integer() { Ok((ty, value)) } else { first.error(format!("expected an integer, found `{ty}`")) }
    }

    fn checked(&mut self, wanted: &Ty, parse: impl FnOnce(&mut Self) -> Result<Operand>) -> Result<Value> {
        let first = self.program.tokens.peek();
        let (ty, value) = self.read_from(parse)?;
        if ty == *wanted { Ok(value) } else { first.error(format!("expected `{wanted}`, found `{ty}`")) }
    }

    fn read_from(&mut self, parse: impl FnOnce(&mut Self) -> Result<Operand>) -> Result<(Ty, Value)> {
        let first = self.program.tokens.peek();
        let operand = parse(self)?;
        let value = self.read(&operand, first)?;
        Ok((operand.ty, value))
    }

    fn read(&mut self, operand: &Operand, at: Token) -> Result<Value> {
        Ok(match operand.place {
            Place::Nowhere => return at.error("this has no value"),
            Place::Value(value) => value,
            Place::Variable(variable) => self.f.get_variable(variable),
            Place::Memory(address) => self.f.load(operand.ty.lowered(), address, Access::PLAIN),
        })
    }

    /// Operands joined by operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Result<Operand> {
        let mut left = self.conversion()?;
        while let Some((operator, level)) = operator(self.program.tokens.peek().text).filter(|it| it.1 > floor) {
            let token = self.program.tokens.take();
            let a = self.read(&left, token)?;
            let right = |this: &mut Self| this.checked(&left.ty, |this| this.binary(level));
            left = match (operator, &left.ty) {
                (Operator::ShortCircuit(decisive), Ty::Bool) => {
                    Operand::computed(Ty::Bool, self.short_circuit(a, decisive, right)?)
                }
                (Operator::Arithmetic(int, float), Ty::Number(ty)) => {
                    let b = right(self)?;
                    Operand::computed(left.ty.clone(), self.f.binary(if ty.is_int() { int } else { float }, a, b))
                }
                (Operator::Comparison(int, float), Ty::Number(ty)) => {
                    let b = right(self)?;
                    Operand::computed(Ty::Bool, self.f.compare(if ty.is_int() { int } else { float }, a, b))
                }
                (_, ty) => return token.error(format!("`{}` does not apply to `{ty}`", token.text)),
            };
        }
        Ok(left)
    }

    fn short_circuit(
        &mut self,
        left: Value,
        decisive: bool,
        right: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        let head = self.f.current_block();
        let [rest, after] = [(); 2].map(|()| self.f.create_block());
        let (yes, no) = if decisive { (after, rest) } else { (rest, after) };
        self.f.branch(left, yes, no);
        self.f.switch_to_block(rest);
        let right = right(self)?;
        let tail = self.f.current_block();
        self.f.jump(after);
        self.f.switch_to_block(after);
        let result = self.f.phi(Type::BOOL);
        self.f.add_incoming(result, head, left);
        self.f.add_incoming(result, tail, right);
        Ok(result)
    }

    fn conversion(&mut self) -> Result<Operand> {
        let mut operand = self.unary()?;
        while self.program.tokens.peek().text == "as" {
            let token = self.program.tokens.take();
            let value = self.read(&operand, token)?;
            let target = self.program.ty()?;
            let (&Ty::Number(from), &Ty::Number(to)) = (&operand.ty, &target) else {
                return token.error(format!("`{}` cannot become `{target}`", operand.ty));
            };
            let value = match (from.is_int(), to.is_int()) {
                (true, true) => self.f.resize(value, to, true),
                (true, false) => self.f.convert(Conversion::SiToFp, value, to),
                (false, true) => self.f.intrinsic(Intrinsic::named("llvm.fptosi.sat"), &[value], &[to])[0],
                (false, false) if from.bits() < to.bits() => self.f.convert(Conversion::FpExt, value, to),
                (false, false) => self.f.convert(Conversion::FpTrunc, value, to),
            };
            operand = Operand::computed(target, value);
        }
        Ok(operand)
    }

    fn unary(&mut self) -> Result<Operand> {
        self.program.tokens.descend()?;
        let token = self.program.tokens.take();
        let operand = match token.text {
            "!" | "-" => match (token.text, self.read_from(Self::unary)?) {
                ("!", (Ty::Bool, value)) => Operand::computed(Ty::Bool, self.f.not(value)),
                ("-", (ty @ Ty::Number(_), value)) => Operand::computed(ty, self.f.negate(value)),
                (text, (ty, _)) => return token.error(format!("`{text}` does not apply to `{ty}`")),
            },
            _ => self.primary(token).and_then(|operand| self.suffixes(operand))?,
        };
        self.program.tokens.ascend();
        Ok(operand)
    }

    /// Any calls, indices and fields that follow an operand.
    fn suffixes(&mut self, mut operand: Operand) -> Result<Operand> {
        while matches!(self.program.tokens.peek().text, "(" | "[" | ".") {
            let token = self.program.tokens.peek();
            operand = match (token.text, &operand.ty) {
                // The compiler makes the call direct wherever it can tell the function.
                ("(", Ty::Function(ty)) => {
                    let callee = self.read(&operand, token)?;
                    let args = self.arguments(ty.params.iter())?;
                    let result = self.f.call_indirect(&ty.signature(), callee, &args);
                    Operand { ty: ty.result.clone(), place: result.map_or(Place::Nowhere, Place::Value) }
                }
                ("[", Ty::Pointer(element)) => {
                    let pointer = self.read(&operand, token)?;
                    self.program.tokens.take();
                    let (_, index) = self.integer()?;
                    self.program.tokens.expect("]")?;
                    let address = self.f.element_address(element.lowered(), pointer, index);
                    Operand { ty: Ty::clone(element), place: Place::Memory(address) }
                }
                (".", Ty::Struct(definition)) => {
                    self.program.tokens.take();
                    let name = self.program.tokens.name()?;
                    let Some((index, (_, ty))) = (0..).zip(&definition.fields).find(|(_, it)| it.0 == name.text) else {
                        return name.error(format!("`{}` has no field `{}`", operand.ty, name.text));
                    };
                    let place = match operand.place {
                        Place::Memory(address) => {
                            Place::Memory(self.f.field_address(definition.layout, address, index))
                        }
                        _ => self.read(&operand, token).map(|whole| Place::Value(self.f.extract(whole, index)))?,
                    };
                    Operand { ty: ty.clone(), place }
                }
                (text, ty) => return token.error(format!("`{text}` does not apply to `{ty}`")),
            };
        }
        Ok(operand)
    }

    fn arguments<'t>(&mut self, types: impl Iterator<Item = &'t Ty>) -> Result<Vec<Value>> {
        self.program.tokens.expect("(")?;
        let mut values = Vec::new();
        for ty in types {
            if !values.is_empty() {
                self.program.tokens.expect(",")?;
            }
            values.push(self.value_of(ty)?);
        }
        self.program.tokens.expect(")").map(|()| values)
    }

    fn primary(&mut self, token: Token<'s>) -> Result<Operand> {
        Ok(match token.text {
            "(" => {
                let inner = self.expression()?;
                self.program.tokens.expect(")").map(|()| inner)?
            }
            "true" | "false" => Operand::computed(Ty::Bool, self.f.int(Type::BOOL, (token.text == "true").into())),
            text if let Ok(number) = text.parse::<i32>() => {
                Operand::computed(Ty::Number(Type::I32), self.f.int(Type::I32, number.into()))
            }
            text if let (true, Ok(number)) = (text.contains('.'), text.parse::<f32>()) => {
                Operand::computed(Ty::Number(Type::F32), self.f.float(Type::F32, number.into()))
            }
            text if text.starts_with(char::is_alphabetic) => self.named(token)?,
            _ => return token.unexpected("an expression"),
        })
    }

    fn named(&mut self, name: Token<'s>) -> Result<Operand> {
        if let Some((_, ty, variable)) = self.variables.iter().rfind(|variable| variable.0 == name.text) {
            return Ok(Operand { ty: ty.clone(), place: Place::Variable(*variable) });
        }
        Ok(match self.program.items.get(name.text).cloned() {
            Some(Item::Function(symbol, ty)) => Operand::computed(Ty::Function(ty), self.f.address(symbol)),
            Some(Item::Struct(definition)) => {
                let fields = self.arguments(definition.fields.iter().map(|(_, ty)| ty))?;
                let value = self.f.compose(definition.layout, &fields);
                Operand::computed(Ty::Struct(definition), value)
            }
            Some(Item::Kernel) => return name.error("only the host can launch a kernel"),
            None if name.text == "thread" => {
                self.arguments([].iter())?;
                Operand::computed(Ty::Number(Type::I32), self.global_index())
            }
            None => {
                let Some(&function) = MATH.iter().find(|it| it.strip_prefix("llvm.") == Some(name.text)) else {
                    return name.error(format!("`{}` is not defined", name.text));
                };
                self.program.tokens.expect("(")?;
                let (ty, value) = self.value()?;
                self.program.tokens.expect(")")?;
                if !value.ty().is_float() {
                    return name.error(format!("`{}` does not apply to `{ty}`", name.text));
                }
                Operand::computed(ty, self.f.intrinsic(Intrinsic::named(function), &[value], &[value.ty()])[0])
            }
        })
    }

    fn global_index(&mut self) -> Value {
        use intrinsics::{NVVM_READ_PTX_SREG_CTAID_X, NVVM_READ_PTX_SREG_NTID_X, NVVM_READ_PTX_SREG_TID_X};
        let registers = [NVVM_READ_PTX_SREG_CTAID_X, NVVM_READ_PTX_SREG_NTID_X, NVVM_READ_PTX_SREG_TID_X];
        let [block, size, thread] = registers.map(|register| self.f.intrinsic(register, &[], &[Type::I32])[0]);
        let first = self.f.binary(BinaryOp::Mul, block, size);
        self.f.binary(BinaryOp::Add, first, thread)
    }
}
