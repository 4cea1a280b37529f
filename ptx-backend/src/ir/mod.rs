//! The one SSA IR that the readers and the builder construct, the passes rewrite and selection consumes.
//!
//! A [`Module`] holds what functions share: symbols, aggregate types, signatures. A [`Function`] holds everything
//! else, its constants included, so functions compile independently against a `&Module`.
//!
//! It differs from LLVM's IR where that saves passes work:
//! - An instruction defines any number of consecutive values.
//! - Addresses are arithmetic: there is no `getelementptr`, and `ptrtoint` is a [`Op::Bitcast`].
//! - The address of a symbol, a stack slot or a parameter, plus an offset, is a constant.
//! - There are no use lists. [`Function::replace`] leaves a forwarding entry that readers follow.

mod cfg;
mod cursor;
mod entity;
pub(crate) mod eval;
mod function;
mod module;
mod op;
mod parts;
pub(crate) mod print;
mod types;
mod value;

pub(crate) use cfg::{Cfg, Dominators};
pub(crate) use cursor::Cursor;
pub(crate) use entity::{Entity, Table, entity};
pub(crate) use function::{Block, Function, Inst, Origin, Slot, SlotData, Walk};
pub(crate) use module::*;
pub(crate) use op::*;
pub(crate) use parts::Part;
pub(crate) use types::{Align, Kind, Shape, Space, Type, Types};
pub(crate) use value::{Base, Def, List, Value, ValueData};
