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

mod alias_class;
pub mod analysis;
pub mod bits;
mod cursor;
mod data_layout;
pub mod debug;
mod entity;
pub mod fault;
pub mod fold;
mod function;
mod module;
mod op;
mod parts;
pub mod print;
pub mod progress;
pub mod read;
pub mod shorthand;
mod types;
mod value;
pub mod verify;
mod word;

pub use alias_class::{AccessedType, AliasClass, AliasClasses, AliasFacts, AliasScope, FieldPlace};
pub use analysis::{Cfg, Dominators, Loop, Loops};
pub use bits::Bits;
pub use cursor::Cursor;
pub use data_layout::{DataLayout, ShortSpaces};
pub use debug::{Line, LineData};
pub use entity::{Entity, Table, out_of_range};
pub use function::{Block, Function, Inst, Origin, PointerFacts, Slot, SlotData, Walk};
pub use module::*;
pub use op::*;
pub use parts::Part;
pub use types::{Align, Kind, Shape, Space, Type, Types};
pub use value::{Base, Def, List, Value, ValueData};
