//! The constrained floating-point intrinsics, and `llvm.fptrunc.round`.
//!
//! A GPU has no status flags and no dynamic rounding mode. So all but a static, directed rounding is the ordinary
//! operation. Two roundings in one direction are as one, which lets the 16-bit types go through `float`.

use ptx_ir::fault::Result;
use ptx_ir::shorthand::Values;
use ptx_ir::{Flags, FloatCond, Inst, Op, Param, SignatureData, Type, Value};
use smallvec::smallvec;

use super::Lowerer;
use super::calls::{MISDECLARED, fault};
use super::float::{FloatExpansion, widened};
use super::intrinsics::{Lowering, spelled};
use super::signature::Want::{self, *};
use super::signature::{Wants, agrees};
use crate::target;

#[derive(Clone, Copy)]
pub(super) struct Constrained {
    plain: Plain,
    /// Without the metadata.
    wants: Wants,
}

#[derive(Clone, Copy)]
enum Plain {
    Operation(Op),
    Cast(Op),
    Compare,
    MulAdd,
    Expansion(FloatExpansion),
    /// `rint` and `nearbyint`, or with an integer result `lrint` and `llrint`.
    Whole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Down,
    Up,
    Inwards,
}

pub(super) fn named(stem: &str) -> Option<(Lowering, Wants)> {
    const BINARY: Wants = &[Float, Float, Float];
    const CAST: Wants = &[Want::Rest];
    let name = if stem == "fptrunc.round" { "fptrunc" } else { stem.strip_prefix("experimental.constrained.")? };
    let (plain, wants): (Plain, Wants) = match name {
        "fadd" => (Plain::Operation(Op::FAdd), BINARY),
        "fsub" => (Plain::Operation(Op::FSub), BINARY),
        "fmul" => (Plain::Operation(Op::FMul), BINARY),
        "fdiv" => (Plain::Operation(Op::FDiv), BINARY),
        "frem" => (Plain::Operation(Op::FRem), BINARY),
        "fcmp" | "fcmps" => (Plain::Compare, &[Flag, Float, Float]),
        "fptrunc" => (Plain::Cast(Op::FpTrunc), CAST),
        "fpext" => (Plain::Cast(Op::FpExt), CAST),
        "fptosi" => (Plain::Cast(Op::FpToSi), CAST),
        "fptoui" => (Plain::Cast(Op::FpToUi), CAST),
        "sitofp" => (Plain::Cast(Op::SiToFp), CAST),
        "uitofp" => (Plain::Cast(Op::UiToFp), CAST),
        _ => match spelled(name).filter(|(_, wants)| wants.iter().any(|want| matches!(want, Float)))? {
            (_, wants) if name.ends_with("rint") || name == "nearbyint" => (Plain::Whole, wants),
            (Lowering::Operation(op, _), wants) => (Plain::Operation(op), wants),
            (Lowering::Float(expansion), wants) => (Plain::Expansion(expansion), wants),
            (Lowering::MulAdd, wants) => (Plain::MulAdd, wants),
            _ => return None,
        },
    };
    Some((Lowering::Constrained(Constrained { plain, wants }), &[Want::Rest]))
}

impl Lowerer<'_> {
    /// The leaves of the result.
    pub(super) fn constrained(&mut self, call: Inst, how: Constrained, args: &[Value], ty: Type) -> Result<Values> {
        let (args, words) = args.split_at(args.iter().take_while(|&&arg| self.at.ty(arg) != Type::OPAQUE).count());
        let params: Vec<Param> = args.iter().map(|&arg| Param::of(self.at.ty(arg))).collect();
        let is_valid = match (how.plain, &params[..]) {
            (Plain::Cast(op), [from]) => ptx_ir::verify::is_valid_cast(op, from.ty, ty),
            (Plain::Cast(_), _) => false,
            _ => agrees(
                &self.module.types,
                how.wants,
                &SignatureData { result: Param::of(ty), params, variadic_after: None },
            ),
        };
        let Some(&first_word) = words.first().filter(|_| is_valid) else {
            return Err(fault(&self.at, self.module, call, MISDECLARED));
        };
        let flags = self.at.flags(call);
        let mode = self.at.word_of(first_word);
        let direction = match mode {
            Some("round.downward") => Some(Direction::Down),
            Some("round.upward") => Some(Direction::Up),
            Some("round.towardzero") => Some(Direction::Inwards),
            _ => None,
        };
        let is_away = mode == Some("round.tonearestaway");
        let unsupported = |this: &Self| {
            let predicate = format!("is not supported with the mode \"{}\"", mode.unwrap_or_default());
            fault(&this.at, this.module, call, &predicate)
        };
        match how.plain {
            Plain::Compare => match self.at.predicate_of(first_word) {
                Some(cond) => Ok(self.operation(Op::FCmp(cond), flags, args, ty)),
                None => Err(fault(&self.at, self.module, call, "needs a predicate, such as `metadata !\"olt\"`")),
            },
            Plain::Whole => self.by_lanes(args, ty, |this, args, to| this.whole(direction, is_away, args[0], to[0])),
            Plain::Expansion(FloatExpansion::Scale) if direction.is_some() || is_away => Err(unsupported(self)),
            // The others are exact, or promise no particular rounding.
            Plain::Expansion(how) => self.by_lanes(args, ty, |this, args, to| this.expand_float(how, flags, args, to)),
            Plain::Operation(Op::FRem) => Ok(self.operation(Op::FRem, flags, args, ty)),
            _ if is_away => Err(unsupported(self)),
            plain if let Some(direction) = direction => self.by_lanes(args, ty, |this, args, to| {
                let op = if let Plain::Operation(op) | Plain::Cast(op) = plain { op } else { Op::Fma };
                Ok(smallvec![this.directed(op, direction, args, to[0]).ok_or_else(|| unsupported(this))?])
            }),
            Plain::Operation(op) | Plain::Cast(op) => Ok(self.operation(op, flags, args, ty)),
            Plain::MulAdd => Ok(self.mul_add(flags, args, ty)),
        }
    }

    fn whole(&mut self, direction: Option<Direction>, is_away: bool, x: Value, ty: Type) -> Result<Values> {
        let whole = match direction {
            None if is_away => self.expand_float(FloatExpansion::Round, Flags::NONE, &[x], &[self.at.ty(x)])?[0],
            None => self.at.unary(Op::RoundEven, x),
            Some(Direction::Down) => self.at.unary(Op::Floor, x),
            Some(Direction::Up) => self.at.unary(Op::Ceil, x),
            Some(Direction::Inwards) => self.at.unary(Op::FTrunc, x),
        };
        Ok(smallvec![if ty.is_int() { self.at.value(Op::FpToSi, &[whole], ty) } else { whole }])
    }

    /// One lane. `None` for the types that no instruction takes.
    fn directed(&mut self, op: Op, direction: Direction, args: &[Value], ty: Type) -> Option<Value> {
        let from = self.at.ty(args[0]);
        if from.bits() > 64 || ty.bits() > 64 {
            return None;
        }
        let wide = if ty == Type::F64 { ty } else { Type::F32 };
        let letter = if wide == Type::F64 { "d" } else { "f" };
        let flushes = self.module.declaration(self.at.symbol).is_some_and(|it| it.attributes.flush_f32);
        let ftz = if flushes && ty == Type::F32 { ".ftz" } else { "" };
        let mode = direction.suffix();
        let mut args = Values::from_slice(args);
        let name = match op {
            Op::FpTrunc if from == Type::F32 => return self.narrowed(direction, args[0], ty),
            Op::FpTrunc => format!("d2f{mode}{ftz}"),
            Op::SiToFp | Op::UiToFp => {
                let (word, letters) = if from.bits() > 32 { (Type::I64, "ll") } else { (Type::I32, "i") };
                args[0] = self.at.resize(args[0], word, op == Op::SiToFp);
                format!("{}{letters}2{letter}{mode}", if op == Op::UiToFp { "u" } else { "" })
            }
            _ => {
                args.iter_mut().for_each(|arg| *arg = widened(&mut self.at, *arg));
                if op == Op::FSub {
                    args[1] = self.at.unary(Op::FNeg, args[1]);
                }
                let stem = match op {
                    Op::FAdd | Op::FSub => "add",
                    Op::FMul => "mul",
                    Op::FDiv => "div",
                    Op::Fma => "fma",
                    Op::Sqrt => "sqrt",
                    _ => return None,
                };
                format!("{stem}{mode}{ftz}.{letter}")
            }
        };
        let result = self.at.value(target::intrinsic(&format!("llvm.nvvm.{name}"))?, &args, wide);
        if ty == wide { Some(result) } else { self.narrowed(direction, result, ty) }
    }

    /// From `float` to 16 bits.
    fn narrowed(&mut self, direction: Direction, x: Value, ty: Type) -> Option<Value> {
        let at = &mut self.at;
        if ty == Type::F16 {
            let bits = at.value(target::intrinsic(&format!("llvm.nvvm.f2h{}", direction.suffix()))?, &[x], Type::I16);
            return Some(at.cast(bits, ty));
        }
        // A `bfloat` is the upper half. Adding to the lower one first carries outwards unless the value is exact.
        let bits = at.bits_of(x);
        let is_negative = at.is_negative(bits);
        let goes_outwards = match direction {
            Direction::Down => is_negative,
            Direction::Up => at.not(is_negative),
            Direction::Inwards => at.int(Type::I1, 0),
        };
        let raised = at.add(bits, 0xffff);
        let rounded = at.choose(goes_outwards, raised, bits);
        let is_nan = at.fcmp(FloatCond::Uno, x, x);
        let kept = at.choose(is_nan, 0x7fff_0000, rounded);
        let upper = at.lshr(kept, 16);
        let half = at.resize(upper, Type::I16, false);
        Some(at.cast(half, ty))
    }
}

impl Direction {
    fn suffix(self) -> &'static str {
        match self {
            Self::Down => ".rm",
            Self::Up => ".rp",
            Self::Inwards => ".rz",
        }
    }
}
