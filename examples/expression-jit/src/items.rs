//! Structs, functions and kernels, and the types that they name.

use std::collections::HashMap;
use std::rc::Rc;

use ptx_backend::builder::Module;
use ptx_backend::builder::ssa::{Builder, Parameter, Symbol, Type};

use crate::Result;
use crate::statements::Function;
use crate::tokens::{Token, Tokens};
use crate::types::{FunctionTy, NUMBERS, Struct, Ty};

#[derive(Clone)]
pub enum Item {
    Struct(Rc<Struct>),
    Function(Symbol, Rc<FunctionTy>),
    Kernel,
}

pub struct Program<'s> {
    pub tokens: Tokens<'s>,
    pub items: HashMap<&'s str, Item>,
}

impl<'s> Program<'s> {
    pub fn new(tokens: Tokens<'s>) -> Self {
        Self { tokens, items: HashMap::new() }
    }

    pub fn translate(mut self, module: &mut Module) -> Result<()> {
        loop {
            let keyword = self.tokens.take();
            match keyword.text {
                "struct" => self.structure(module)?,
                "fn" | "kernel" => self.function(module, keyword.text == "kernel")?,
                "" => return Ok(()),
                _ => return keyword.unexpected("`struct`, `fn` or `kernel`"),
            }
        }
    }

    fn define(&mut self, name: Token<'s>, item: Item) -> Result<()> {
        self.items.insert(name.text, item).map_or(Ok(()), |_| name.error(format!("`{}` is defined twice", name.text)))
    }

    fn structure(&mut self, module: &mut Module) -> Result<()> {
        let name = self.tokens.name()?;
        let fields = self.declarations("{", "}")?;
        let layout = module.struct_type(&fields.iter().map(|(_, ty)| ty.lowered()).collect::<Vec<Type>>());
        let fields = fields.into_iter().map(|(name, ty)| (name.to_owned(), ty)).collect();
        self.define(name, Item::Struct(Rc::new(Struct { name: name.text.to_owned(), fields, layout })))
    }

    fn function(&mut self, module: &mut Module, is_kernel: bool) -> Result<()> {
        let name = self.tokens.name()?;
        let params = self.declarations("(", ")")?;
        if is_kernel {
            self.define(name, Item::Kernel)?;
            let lowered: Vec<Parameter> = params.iter().map(|(_, ty)| ty.lowered().into()).collect();
            return module.define_kernel(name.text, &lowered, |f| self.body(f, name, params, Ty::Nothing));
        }
        let result = self.result()?;
        let ty = FunctionTy { params: params.iter().map(|(_, ty)| ty.clone()).collect(), result: result.clone() };
        // It is declared before its body is read, so it can call itself.
        let symbol = module.declare_function(name.text, &ty.signature());
        self.define(name, Item::Function(symbol, Rc::new(ty)))?;
        module.define_function(symbol, |f| self.body(f, name, params, result))
    }

    fn body(&mut self, f: &mut Builder, name: Token<'s>, params: Vec<(&'s str, Ty)>, result: Ty) -> Result<()> {
        let mut function = Function { program: self, f, result, variables: Vec::new(), loop_exit: None };
        for (index, (name, ty)) in params.into_iter().enumerate() {
            let value = function.f.param(index);
            function.declare(name, ty, value);
        }
        function.block()?;
        if function.result == Ty::Nothing {
            f.return_(None);
        } else if f.is_reachable() {
            return name.error(format!("`{}` can reach its end without a result", name.text));
        }
        Ok(())
    }

    /// A list of `name: type`.
    fn declarations(&mut self, open: &str, close: &str) -> Result<Vec<(&'s str, Ty)>> {
        self.tokens.expect(open)?;
        let mut list: Vec<(&str, Ty)> = Vec::new();
        while self.tokens.has_item(list.len(), close)? {
            let name = self.tokens.name()?;
            if list.iter().any(|&(earlier, _)| earlier == name.text) {
                return name.error(format!("`{}` is declared twice", name.text));
            }
            self.tokens.expect(":")?;
            list.push((name.text, self.ty()?));
        }
        Ok(list)
    }

    fn result(&mut self) -> Result<Ty> {
        if self.tokens.eat("->") { self.ty() } else { Ok(Ty::Nothing) }
    }

    pub fn ty(&mut self) -> Result<Ty> {
        self.tokens.descend()?;
        let token = self.tokens.take();
        let ty = match token.text {
            "bool" => Ty::Bool,
            "*" => Ty::Pointer(Rc::new(self.ty()?)),
            "fn" => {
                self.tokens.expect("(")?;
                let mut params = Vec::new();
                while self.tokens.has_item(params.len(), ")")? {
                    params.push(self.ty()?);
                }
                Ty::Function(Rc::new(FunctionTy { params, result: self.result()? }))
            }
            name if let Some(&(_, ty)) = NUMBERS.iter().find(|number| number.0 == name) => Ty::Number(ty),
            name if let Some(Item::Struct(definition)) = self.items.get(name) => Ty::Struct(definition.clone()),
            _ => return token.unexpected("a type"),
        };
        self.tokens.ascend();
        Ok(ty)
    }
}
