//! The language's types, each of which has one of the builder's.

use std::fmt;
use std::rc::Rc;

use ptx_backend::builder::ssa::{Signature, Type};

#[derive(Clone, PartialEq)]
pub enum Ty {
    /// The result of a function that has none.
    Nothing,
    Bool,
    Number(Type),
    Pointer(Rc<Ty>),
    Struct(Rc<Struct>),
    Function(Rc<FunctionTy>),
}

#[derive(PartialEq)]
pub struct Struct {
    pub name: String,
    pub fields: Vec<(String, Ty)>,
    pub layout: Type,
}

#[derive(PartialEq)]
pub struct FunctionTy {
    pub params: Vec<Ty>,
    pub result: Ty,
}

pub const NUMBERS: [(&str, Type); 4] = [("i32", Type::I32), ("i64", Type::I64), ("f32", Type::F32), ("f64", Type::F64)];

impl Ty {
    pub fn lowered(&self) -> Type {
        match self {
            Self::Nothing => Type::VOID,
            Self::Bool => Type::BOOL,
            Self::Number(ty) => *ty,
            Self::Pointer(_) | Self::Function(_) => Type::PTR,
            Self::Struct(definition) => definition.layout,
        }
    }

    pub fn is_integer(&self) -> bool {
        matches!(self, Self::Number(ty) if ty.is_int())
    }
}

impl FunctionTy {
    pub fn signature(&self) -> Signature {
        Signature::new(self.params.iter().map(Ty::lowered), self.result.lowered())
    }
}

impl fmt::Display for Ty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => out.write_str("()"),
            Self::Bool => out.write_str("bool"),
            Self::Number(ty) => write!(out, "{}{}", if ty.is_int() { 'i' } else { 'f' }, ty.bits()),
            Self::Pointer(element) => write!(out, "*{element}"),
            Self::Struct(definition) => out.write_str(&definition.name),
            Self::Function(function) => {
                let params: Vec<String> = function.params.iter().map(Ty::to_string).collect();
                write!(out, "fn({}) -> {}", params.join(", "), function.result)
            }
        }
    }
}
