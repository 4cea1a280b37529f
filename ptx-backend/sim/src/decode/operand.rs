//! Resolves operands to slots, and checks that registers have the width that the instruction needs.

use super::builder::Binding;
use super::{Decoder, SINK, ZERO};
use crate::Error;
use crate::error::{Result, error};
use crate::layout::literal_bits;
use crate::memory::Space;
use crate::program::{Address, Slot};
use crate::syntax::{Literal, Operand};
use crate::types::{Kind, Type, low_bits};

/// How a register's width must relate to the instruction's type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Exact,
    /// `ld`, `st` and `cvt` take wider registers.
    AtLeast,
}

pub(super) fn undeclared(name: &str) -> Error {
    error!(Invalid, "`{name}` is not declared")
}

impl<'a> Decoder<'_, 'a> {
    pub(super) fn lookup(&mut self, name: &'a str) -> Result<Binding<'a>> {
        match self.builder.lookup(name) {
            Some(Binding::Unsupported) => Err(error!(Unsupported, "the declaration of `{name}` is not supported")),
            binding => binding.ok_or_else(|| undeclared(name)),
        }
    }

    fn register(&mut self, name: &'a str, wanted: Type, fit: Fit) -> Result<Slot> {
        let Binding::Register(slot, ty) = self.lookup(name)? else {
            return Err(error!(Invalid, "`{name}` is not a register"));
        };
        let (width, needed) = (ty.width(), wanted.width());
        if width == needed || fit == Fit::AtLeast && (needed..=64).contains(&width) {
            return Ok(slot);
        }
        Err(error!(Invalid, "`{name}` has {width} bits where `{}` needs {needed}", self.instruction.mnemonic()))
    }

    pub(super) fn predicate(&mut self, name: &'a str) -> Result<Slot> {
        self.register(name, Type::PRED, Fit::Exact)
    }

    pub(super) fn destination(&mut self, operand: &'a Operand<'a>, ty: Type) -> Result<Slot> {
        self.fitting_destination(operand, ty, Fit::Exact)
    }

    pub(super) fn fitting_destination(&mut self, operand: &'a Operand<'a>, ty: Type, fit: Fit) -> Result<Slot> {
        match operand {
            Operand::Name(name) => self.register(name, ty, fit),
            Operand::Sink => Ok(SINK),
            Operand::Component(..) => Err(self.unsupported()),
            _ => Err(self.bad_operands()),
        }
    }

    /// `d` or `d|p`, where `p` is a predicate.
    pub(super) fn destination_pair(&mut self, operand: &'a Operand<'a>, ty: Type) -> Result<[Slot; 2]> {
        Ok(match operand {
            Operand::Pair(pair) => [self.destination(&pair[0], ty)?, self.destination(&pair[1], Type::PRED)?],
            _ => [self.destination(operand, ty)?, SINK],
        })
    }

    pub(super) fn source(&mut self, operand: &'a Operand<'a>, ty: Type) -> Result<Slot> {
        self.fitting_source(operand, ty, Fit::Exact)
    }

    pub(super) fn fitting_source(&mut self, operand: &'a Operand<'a>, ty: Type, fit: Fit) -> Result<Slot> {
        match *operand {
            Operand::Literal(_) | Operand::Offset(..) | Operand::Component(..) if ty.width() > 64 => {
                Err(self.bad_operands())
            }
            Operand::Literal(literal) => Ok(self.builder.constant(literal_bits(literal, ty)?)),
            Operand::Not(name) if ty == Type::PRED => {
                let predicate = self.predicate(name)?;
                self.derived(predicate, |value| !value)
            }
            Operand::Name(name) | Operand::Offset(name, _) => {
                let slot = match self.builder.lookup(name) {
                    None if ty.width() <= 64 => self.special(name, None)?,
                    None | Some(Binding::Register(..)) => self.register(name, ty, fit)?,
                    Some(_) if (32..=64).contains(&ty.width()) => self.address_of(name)?.1,
                    Some(_) => return Err(self.bad_operands()),
                };
                match *operand {
                    Operand::Offset(_, offset) => self.derived(slot, move |value| value.wrapping_add_signed(offset)),
                    _ => Ok(slot),
                }
            }
            Operand::Component(name, component) => self.special(name, Some(component)),
            _ => Err(self.bad_operands()),
        }
    }

    /// A new slot that holds `f` of the slot `input`.
    pub(super) fn derived(&mut self, input: Slot, f: impl Fn(u64) -> u64 + Send + Sync + 'static) -> Result<Slot> {
        let output = self.builder.allocate(8);
        self.compute([output], [input], move |[value]| [f(value)]).map(|()| output)
    }

    /// The value of an operand that must be an integer literal.
    pub(super) fn immediate(&self, operand: &Operand<'_>) -> Result<u64> {
        match *operand {
            Operand::Literal(Literal::Integer(value)) => Ok(value),
            _ => Err(self.bad_operands()),
        }
    }

    pub(super) fn is_predicate(&mut self, operand: &'a Operand<'a>) -> bool {
        match operand {
            Operand::Name(name) => matches!(self.builder.lookup(name), Some(Binding::Register(_, Type::PRED))),
            _ => matches!(operand, Operand::Not(_)),
        }
    }

    /// The space of a variable or function, and a slot that holds its address there.
    fn address_of(&mut self, name: &'a str) -> Result<(Space, Slot)> {
        match self.lookup(name)? {
            Binding::Symbol(symbol) => Ok((symbol.space, self.builder.constant(symbol.address))),
            Binding::Local(slot) => Ok((Space::Local, slot)),
            Binding::Parameter { value, align, is_input: true }
                if let Some(slot) = self.builder.spill(value, align) =>
            {
                Ok((Space::Local, slot))
            }
            _ => Err(error!(Unsupported, "cannot take the address of `{name}`")),
        }
    }

    /// The name and offset in `[name+offset]`; `[offset]` has no name.
    pub(super) fn address_parts(&self, operand: &'a Operand<'a>) -> Result<(Option<&'a str>, i64)> {
        let Operand::Address(parts) = operand else { return Err(self.bad_operands()) };
        match parts[..] {
            [Operand::Name(name)] => Ok((Some(name), 0)),
            [Operand::Offset(name, offset)] => Ok((Some(name), offset)),
            [Operand::Literal(Literal::Integer(address))] => Ok((None, address as i64)),
            _ => Err(self.bad_operands()),
        }
    }

    pub(super) fn address(&mut self, operand: &'a Operand<'a>, space: Space) -> Result<Address> {
        let (name, offset) = self.address_parts(operand)?;
        let address = Address { space, base: ZERO, offset, mask: u64::MAX };
        let Some(name) = name else { return Ok(address) };
        if let Binding::Register(base, ty) = self.lookup(name)? {
            let is_pointer = matches!((ty.kind, ty.width()), (Kind::Bits | Kind::Unsigned | Kind::Signed, 32 | 64));
            return is_pointer
                .then(|| Address { base, mask: low_bits(ty.bits), ..address })
                .ok_or_else(|| self.bad_operands());
        }
        match self.address_of(name)? {
            // A generic access may name a variable of any space.
            (home, base) if space == home || space == Space::Generic => Ok(Address { space: home, base, ..address }),
            (home, _) => Err(error!(Invalid, "`{name}` is in {home} memory, not in {space} memory")),
        }
    }

    /// Takes the state space; with none, an address is generic.
    pub(super) fn space(&mut self) -> Space {
        self.take(Space::parse).unwrap_or(Space::Generic)
    }

    /// Takes `.v2`, `.v4` or `.v8`, and gives the number of elements.
    pub(super) fn vector_length(&mut self) -> usize {
        self.optional("v2 v4 v8").and_then(|name| name[1..].parse().ok()).unwrap_or(1)
    }

    /// The slots of the `length` elements of `{a, b}` or of a lone operand. A `.b128` has two slots.
    pub(super) fn elements(
        &mut self,
        operand: &'a Operand<'a>,
        length: usize,
        ty: Type,
        resolve: fn(&mut Self, &'a Operand<'a>, Type, Fit) -> Result<Slot>,
    ) -> Result<Vec<Slot>> {
        let operands = if let Operand::Vector(operands) = operand { operands } else { std::slice::from_ref(operand) };
        if operands.len() != length {
            return Err(if matches!(operand, Operand::Name(_)) { self.unsupported() } else { self.bad_operands() });
        }
        let mut slots = Vec::new();
        for operand in operands {
            let first = resolve(self, operand, ty, Fit::AtLeast)?;
            slots.extend(first..first + ty.bytes().div_ceil(8));
        }
        Ok(slots)
    }
}
