//! Structs, arrays and vectors as values. The compiler takes them apart, so they need no memory.

use ptx_ir::{Flags, Op};

use super::{Builder, Type, Value};

/// Structs, arrays and vectors.
impl Builder {
    /// A struct, an array or a vector of these members.
    #[track_caller]
    pub fn compose(&mut self, ty: Type, members: &[Value]) -> Value {
        let whole = self.module.sized(ty);
        if !whole.is_compound() {
            return self.wrong_type("a struct, an array or a vector", ty);
        }
        let count = ty.lanes().map_or_else(|| self.module.ir.types.member_count(whole), u64::from);
        if count != members.len() as u64 {
            let name = self.module.ir.types.name(whole);
            return self.mistake(ty, format!("`{name}` has {count} members, not {}", members.len()));
        }
        let mut value = self.undefined(ty);
        for (index, &member) in (0..).zip(members) {
            value = self.insert(value, index, member);
        }
        value
    }

    /// One field, element or lane.
    #[track_caller]
    pub fn extract(&mut self, whole: Value, index: u32) -> Value {
        if whole.ty().lanes().is_some_and(|lanes| index < lanes) {
            let index = self.int(Type::I32, index.into());
            return self.extract_lane(whole, index);
        }
        let (ty, _) = self.module.member_of(whole.ty(), index.into());
        let args = [self.id(whole)];
        self.emit(Op::ExtractValue(index), Flags::NONE, &args, ty.ir)
    }

    /// A copy of `whole` with one field, element or lane replaced.
    #[track_caller]
    pub fn insert(&mut self, whole: Value, index: u32, member: Value) -> Value {
        if whole.ty().lanes().is_some_and(|lanes| index < lanes) {
            let index = self.int(Type::I32, index.into());
            return self.insert_lane(whole, index, member);
        }
        self.module.member_of(whole.ty(), index.into());
        let args = [self.id(whole), self.id(member)];
        self.emit(Op::InsertValue(index), Flags::NONE, &args, self.func.ty(args[0]))
    }

    /// The lane of a vector whose index is computed.
    #[track_caller]
    pub fn extract_lane(&mut self, vector: Value, index: Value) -> Value {
        let args = [self.id(vector), self.id(index)];
        self.emit(Op::ExtractElement, Flags::NONE, &args, self.func.ty(args[0]).lane())
    }

    /// A copy of a vector with the lane whose index is computed replaced.
    #[track_caller]
    pub fn insert_lane(&mut self, vector: Value, index: Value, lane: Value) -> Value {
        let args = [self.id(vector), self.id(lane), self.id(index)];
        self.emit(Op::InsertElement, Flags::NONE, &args, self.func.ty(args[0]))
    }
}
