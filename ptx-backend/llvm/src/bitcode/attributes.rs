//! Attributes. A group holds those of a function, of its result or of one parameter; a list names groups.

use ptx_ir::fault::Result;
use ptx_ir::{Param, SignatureData};
use rustc_hash::FxHashMap;

use super::Decoder;
use super::codes::attribute as code;
use super::stream::{Block, Kept, Record, bytes, damaged, range_len};
use crate::attributes::{self, FunctionAttributes};
use crate::limits;

/// The place of a group that is about the function itself. The result is 0, and parameters count from 1.
const WHOLE_FUNCTION: u64 = u32::MAX as u64;

#[derive(Clone, Default)]
pub(super) struct Lists {
    groups: FxHashMap<u64, Group>,
    lists: Vec<Vec<u64>>,
}

#[derive(Clone, Default)]
struct Group {
    place: u64,
    function: FunctionAttributes,
    param: Param,
    by_value: Option<ByValue>,
}

#[derive(Clone, Copy)]
enum ByValue {
    Type(u64),
    /// Before LLVM 9, the type is what the parameter points to.
    Pointee,
}

impl Group {
    fn read(record: &mut Record) -> Result<Self> {
        let mut group = Self { place: record.next()?, ..Self::default() };
        while let Some(form) = record.optional() {
            match form {
                0 | 5 => group.set(record.next()?, None, record)?,
                1 | 6 => record.take().and_then(|[key, value]| group.set(key, Some(value), record))?,
                3 | 4 => {
                    let (key, value) = (string(record), if form == 4 { string(record) } else { Vec::new() });
                    attributes::set_on_param(&mut group.param, &key);
                    group.function.set(&key, &value, record.pos)?;
                }
                7 => record.take().and_then(|[_, bits]| skip_ranges(record, 1, bits))?,
                8 => record.take().and_then(|[_, count, bits]| skip_ranges(record, count, bits))?,
                _ => return Err(damaged(record.pos, "an attribute has an unknown form")),
            }
        }
        Ok(group)
    }

    fn set(&mut self, key: u64, value: Option<u64>, record: &Record) -> Result<()> {
        let align = || value.map(|bytes| limits::align(bytes, record.pos)).transpose();
        match key {
            code::ALIGN => self.param.align = align()?,
            code::STACK_ALIGN => self.param.stack_align = align()?,
            code::BY_VALUE => self.by_value = Some(value.map_or(ByValue::Pointee, ByValue::Type)),
            code::NO_ALIAS => self.param.no_alias = true,
            code::READ_NONE | code::READ_ONLY => self.param.read_only = true,
            code::SIGN_EXTEND => self.param.sign_extend = true,
            code::ZERO_EXTEND => self.param.zero_extend = true,
            code::ALWAYS_INLINE => self.function.known.always_inline = true,
            code::NO_INLINE => self.function.known.no_inline = true,
            code::NO_RETURN => self.function.known.no_return = true,
            code::NULL_IS_VALID => self.function.known.null_is_valid = true,
            code::MUST_PROGRESS => self.function.known.must_progress = true,
            code::OPT_NONE => self.function.known.opt_none = true,
            code::CONVERGENT => self.function.convergent = true,
            _ => {}
        }
        Ok(())
    }
}

/// Characters up to a zero.
fn string(record: &mut Record) -> Vec<u8> {
    let string = bytes(record.rest().split(|&field| field == 0).next().unwrap_or_default());
    record.skip(string.len() as u64 + 1);
    string
}

fn skip_ranges(record: &mut Record, count: u64, bits: u64) -> Result<()> {
    (0..count).try_for_each(|_| record.next().map(|first| record.skip(range_len(bits, first) - 1)))
}

impl<'a> Decoder<'_, 'a> {
    pub(super) fn attribute_groups(&mut self, block: Block<'a>) -> Result<()> {
        self.records(block, |decoder, record| {
            decoder.tables.attributes.groups.insert(record.next()?, Group::read(record)?);
            Ok(())
        })
    }

    pub(super) fn attribute_lists(&mut self, block: Block<'a>) -> Result<()> {
        self.records(block, |decoder, record| {
            decoder.tables.attributes.lists.push(record.rest().to_vec());
            Ok(())
        })
    }

    /// Applies the list of this number, counted from 1, to a signature, and returns what it says of the function.
    pub(super) fn apply_attributes(
        &mut self,
        list: u64,
        ty: Kept,
        signature: &mut SignatureData,
    ) -> Result<FunctionAttributes> {
        let (mut function, list) = (FunctionAttributes::default(), (list as usize).wrapping_sub(1));
        for index in 0..self.tables.attributes.lists.get(list).map_or(0, Vec::len) {
            let Lists { groups, lists } = &self.tables.attributes;
            let Some(group) = groups.get(&lists[list][index]) else { continue };
            let param = match group.place {
                0 => &mut signature.result,
                place if let Some(param) = signature.params.get_mut(place as usize - 1) => param,
                WHOLE_FUNCTION => {
                    function.merge(&group.function);
                    continue;
                }
                _ => continue,
            };
            *param = Param { ty: param.ty, ..group.param };
            let by_value = match (group.by_value, ty.fields(&self.tables.pool).get(1 + group.place as usize)) {
                (None, _) => continue,
                (Some(ByValue::Type(id)), _) => id,
                (Some(ByValue::Pointee), Some(&pointer)) => self.pointee(pointer)?,
                (Some(ByValue::Pointee), None) => {
                    return Err(limits::unsupported("a variadic `byval` argument without a type", self.builder.pos));
                }
            };
            param.by_value = Some(self.ty(by_value)?);
        }
        Ok(function)
    }
}
