//! Statements, which become blocks and branches. The builder's variables spare them any thought of phis.

use ptx_backend::builder::ssa::{Access, BinaryOp, Block, Builder, Comparison, Value, Variable};

use crate::Result;
use crate::expressions::Place;
use crate::items::Program;
use crate::tokens::Token;
use crate::types::Ty;

/// The function that is being translated.
pub struct Function<'f, 's> {
    pub program: &'f mut Program<'s>,
    pub f: &'f mut Builder,
    pub result: Ty,
    /// Those in scope, innermost last.
    pub variables: Vec<(&'s str, Ty, Variable)>,
    pub loop_exit: Option<Block>,
}

impl<'s> Function<'_, 's> {
    pub fn declare(&mut self, name: &'s str, ty: Ty, value: Value) -> Variable {
        let variable = self.f.declare_variable(ty.lowered());
        self.f.set_variable(variable, value);
        self.variables.push((name, ty, variable));
        variable
    }

    pub fn block(&mut self) -> Result<()> {
        self.program.tokens.expect("{")?;
        let outer = self.variables.len();
        while !self.program.tokens.eat("}") {
            self.statement()?;
        }
        self.variables.truncate(outer);
        Ok(())
    }

    fn statement(&mut self) -> Result<()> {
        self.program.tokens.descend()?;
        let first = self.program.tokens.peek();
        self.f.set_location(first.file, first.line, first.column);
        match first.text {
            "if" => self.conditional()?,
            "while" => self.while_loop()?,
            "for" => self.for_loop()?,
            "match" => self.choice()?,
            _ => {
                self.simple_statement(first)?;
                self.program.tokens.expect(";")?;
            }
        }
        self.program.tokens.ascend();
        Ok(())
    }

    fn simple_statement(&mut self, first: Token<'s>) -> Result<()> {
        if self.program.tokens.eat("let") {
            let name = self.program.tokens.name()?;
            self.program.tokens.expect("=")?;
            let (ty, value) = self.value()?;
            self.declare(name.text, ty, value);
        } else if self.program.tokens.eat("return") {
            let result = if self.result == Ty::Nothing { None } else { Some(self.value_of(&self.result.clone())?) };
            self.f.return_(result);
            self.begin_dead_code();
        } else if self.program.tokens.eat("break") {
            let Some(exit) = self.loop_exit else { return first.error("`break` is outside a loop") };
            self.f.jump(exit);
            self.begin_dead_code();
        } else {
            let target = self.expression()?;
            if self.program.tokens.eat("=") {
                let value = self.value_of(&target.ty)?;
                match target.place {
                    Place::Variable(variable) => self.f.set_variable(variable, value),
                    Place::Memory(address) => self.f.store(address, value, Access::PLAIN),
                    _ => return first.error("only a variable or memory can be assigned to"),
                }
            }
        }
        Ok(())
    }

    fn begin_dead_code(&mut self) {
        let dead = self.f.create_block();
        self.f.switch_to_block(dead);
    }

    fn fall_into(&mut self, block: Block) {
        self.f.jump(block);
        self.f.switch_to_block(block);
    }

    fn conditional(&mut self) -> Result<()> {
        self.program.tokens.expect("if")?;
        let [then, otherwise, after] = [(); 3].map(|()| self.f.create_block());
        let condition = self.value_of(&Ty::Bool)?;
        self.f.branch(condition, then, otherwise);
        self.f.switch_to_block(then);
        self.block()?;
        self.f.jump(after);
        self.f.switch_to_block(otherwise);
        if self.program.tokens.eat("else") {
            if self.program.tokens.peek().text == "if" { self.statement()? } else { self.block()? }
        }
        self.fall_into(after);
        Ok(())
    }

    fn while_loop(&mut self) -> Result<()> {
        self.program.tokens.expect("while")?;
        self.repeat(|this| this.value_of(&Ty::Bool), |_| ())
    }

    fn for_loop(&mut self) -> Result<()> {
        self.program.tokens.expect("for")?;
        let name = self.program.tokens.name()?;
        self.program.tokens.expect("in")?;
        let (ty, start) = self.integer()?;
        self.program.tokens.expect("..")?;
        let end = self.value_of(&ty)?;
        let counter = self.declare(name.text, ty, start);
        let test = |this: &mut Self| {
            let now = this.f.get_variable(counter);
            Ok(this.f.compare(Comparison::Slt, now, end))
        };
        self.repeat(test, |f| {
            let [now, one] = [f.get_variable(counter), f.int(counter.ty(), 1)];
            let next = f.binary(BinaryOp::Add, now, one);
            f.set_variable(counter, next);
        })?;
        self.variables.pop();
        Ok(())
    }

    /// A loop whose body is the block that comes next.
    fn repeat(&mut self, test: impl FnOnce(&mut Self) -> Result<Value>, step: impl FnOnce(&mut Builder)) -> Result<()> {
        let [head, body, exit] = [(); 3].map(|()| self.f.create_block());
        self.fall_into(head);
        let condition = test(self)?;
        self.f.branch(condition, body, exit);
        self.f.switch_to_block(body);
        let outer = self.loop_exit.replace(exit);
        self.block()?;
        self.loop_exit = outer;
        step(self.f);
        self.f.jump(head);
        self.f.switch_to_block(exit);
        Ok(())
    }

    /// `match`. Its `switch` is written last, when the cases are known.
    fn choice(&mut self) -> Result<()> {
        self.program.tokens.expect("match")?;
        let (_, value) = self.integer()?;
        self.program.tokens.expect("{")?;
        let head = self.f.current_block();
        let after = self.f.create_block();
        let mut cases: Vec<(i128, Block)> = Vec::new();
        let mut default = None;
        while default.is_none() && self.program.tokens.peek().text != "}" {
            let label = self.program.tokens.take();
            let arm = self.f.create_block();
            match label.text.parse::<i32>().map(i128::from) {
                Ok(number) if cases.iter().all(|case| case.0 != number) => cases.push((number, arm)),
                _ if label.text == "_" => default = Some(arm),
                _ => return label.unexpected("a new number or `_`"),
            }
            self.program.tokens.expect("=>")?;
            self.f.switch_to_block(arm);
            self.block()?;
            self.f.jump(after);
        }
        self.f.switch_to_block(head);
        self.f.switch(value, &cases, default.unwrap_or(after));
        self.f.switch_to_block(after);
        self.program.tokens.expect("}")
    }
}
