//! Turns instructions into operations.
//!
//! Each instruction has one function, which takes the modifiers that it understands, resolves the operands,
//! and states what the instruction does as a closure. A modifier that is left over, like any other failure
//! here, makes an operation that fails when it is reached.

mod atomic;
mod bits;
mod builder;
mod compare;
mod control;
mod convert;
mod float;
mod integer;
mod matrix;
mod memory;
mod operand;
mod special;
mod warp;

pub(crate) use self::builder::function;
use self::builder::{Builder, SINK, ZERO};
use crate::Error;
use crate::error::{Result, error};
use crate::program::{Operation, Rare, Slot};
use crate::syntax::{Instruction, Operand};
use crate::types::Type;

/// The state while one instruction is decoded.
struct Decoder<'d, 'a> {
    builder: &'d mut Builder<'a>,
    instruction: &'a Instruction<'a>,
    /// The modifiers that nothing has taken yet.
    modifiers: Vec<&'a str>,
}

impl<'d, 'a> Decoder<'d, 'a> {
    fn new(builder: &'d mut Builder<'a>, instruction: &'a Instruction<'a>) -> Self {
        Self { builder, instruction, modifiers: instruction.modifiers.clone() }
    }

    fn decode(&mut self) -> Result<()> {
        self.dispatch()?;
        self.modifiers.first().map_or(Ok(()), |modifier| Err(self.unknown(modifier)))
    }

    fn unknown(&self, modifier: &str) -> Error {
        error!(Unsupported, "unsupported `.{modifier}` in `{}`", self.instruction.mnemonic())
    }

    fn dispatch(&mut self) -> Result<()> {
        let is_float = self.modifiers.iter().any(|name| Type::parse(name).and_then(Type::format).is_some());
        match self.instruction.opcode {
            "add" | "sub" | "mul" | "mad" | "fma" | "div" if is_float => self.float_arithmetic(),
            "min" | "max" if is_float => self.float_min_max(),
            "abs" | "neg" if is_float => self.float_sign(),
            "rcp" | "sqrt" => self.reciprocal_or_root(),
            "rsqrt" | "sin" | "cos" | "lg2" | "ex2" | "tanh" => self.approximation(),
            "copysign" => self.copysign(),
            "testp" => self.testp(),

            "addc" | "subc" | "madc" => self.with_carry(),
            "add" | "sub" | "mad" if self.modifiers.contains(&"cc") => self.with_carry(),
            "add" | "sub" => self.add_or_subtract(),
            "mul" | "mad" | "mul24" | "mad24" => self.multiply(),
            "div" | "rem" => self.divide(),
            "min" | "max" => self.min_max(),
            "abs" | "neg" => self.sign(),
            "sad" => self.sad(),
            "dp4a" | "dp2a" => self.dot_product(),
            "vadd2" | "vsub2" | "vavrg2" | "vabsdiff2" | "vmin2" | "vmax2" => self.video(2),
            "vadd4" | "vsub4" | "vavrg4" | "vabsdiff4" | "vmin4" | "vmax4" => self.video(4),

            "and" | "or" | "xor" | "not" | "cnot" => self.logic(),
            "lop3" => self.lop3(),
            "shl" | "shr" => self.shift(),
            "shf" => self.funnel_shift(),
            "popc" | "clz" | "brev" => self.whole_word(),
            "bfind" => self.bfind(),
            "fns" => self.fns(),
            "bfe" => self.bfe(),
            "bfi" => self.bfi(),
            "bmsk" => self.bmsk(),
            "szext" => self.szext(),
            "prmt" => self.prmt(),

            "set" => self.set(),
            "setp" => self.setp(),
            "selp" => self.selp(),
            "slct" => self.slct(),
            "cvt" => self.cvt(),

            "mov" => self.mov(),
            "ld" | "ldu" => self.load(),
            "st" => self.store(),
            "cvta" => self.cvta(),
            "isspacep" => self.isspacep(),
            "mapa" | "getctarank" => self.cluster_address(),
            "alloca" | "stacksave" | "stackrestore" => self.stack(),
            "cp" => self.cp_async(),
            "fence" | "membar" => self.fence(),
            "prefetch" | "prefetchu" => self.prefetch(),
            "atom" | "red" => self.atomic(),
            "mbarrier" => self.mbarrier(),

            "bra" => self.branch(),
            "brx" => self.indexed_branch(),
            "call" => self.call(),
            "ret" | "exit" | "trap" | "brkpt" => self.stop(),
            "griddepcontrol" | "pmevent" | "setmaxnreg" => self.hint(),
            "nanosleep" => self.nanosleep(),
            "bar" | "barrier" => self.barrier(),

            "shfl" => self.shuffle(),
            "vote" => self.vote(),
            "match" => self.match_values(),
            "redux" => self.redux(),
            "activemask" => self.activemask(),
            "elect" => self.elect(),

            "ldmatrix" | "stmatrix" => self.transfer_matrices(),
            "movmatrix" => self.movmatrix(),
            "mma" => self.mma(),
            "wmma" => self.wmma(),
            _ => Err(self.unsupported()),
        }
    }

    fn unsupported(&self) -> Error {
        error!(Unsupported, "unsupported instruction `{}`", self.instruction.mnemonic())
    }

    /// Takes the first modifier that `read` understands.
    fn take<T>(&mut self, read: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        let (index, value) = self.modifiers.iter().enumerate().find_map(|(index, name)| Some((index, read(name)?)))?;
        self.modifiers.remove(index);
        Some(value)
    }

    /// Takes the first modifier that is among the space-separated `names`.
    fn optional(&mut self, names: &str) -> Option<&'a str> {
        self.take(|modifier| names.split(' ').any(|name| name == modifier).then_some(modifier))
    }

    fn flag(&mut self, name: &str) -> bool {
        self.optional(name).is_some()
    }

    fn required(&mut self, names: &str) -> Result<&'a str> {
        self.optional(names).ok_or_else(|| self.unsupported())
    }

    /// Takes the first type, which must be among the space-separated `names`.
    fn ty(&mut self, names: &str) -> Result<Type> {
        match self.take(|name| Some((name, Type::parse(name)?))) {
            Some((name, ty)) if names.split(' ').any(|allowed| allowed == name) => Ok(ty),
            _ => Err(self.unsupported()),
        }
    }

    fn operands<const N: usize>(&self) -> Result<&'a [Operand<'a>; N]> {
        self.instruction.operands[..].try_into().map_err(|_| self.bad_operands())
    }

    /// A modifier that is left over may be what brings the other operands.
    fn bad_operands(&self) -> Error {
        let is_type = |name: &str| Type::parse(name).is_some() || matches!(name, "v2" | "v4" | "v8");
        match self.modifiers.iter().find(|name| !is_type(name)) {
            Some(modifier) => self.unknown(modifier),
            None => error!(Invalid, "these operands do not fit `{}`", self.instruction.mnemonic()),
        }
    }

    fn emit(&mut self, operation: Operation) -> Result<()> {
        self.builder.push(operation, self.instruction.position);
        Ok(())
    }

    fn emit_rare(&mut self, rare: Rare) -> Result<()> {
        self.emit(Operation::Rare(Box::new(rare)))
    }

    /// Emits an operation that reads all `inputs` and then writes all `outputs`.
    fn compute<const M: usize, const N: usize>(
        &mut self,
        outputs: [Slot; M],
        inputs: [Slot; N],
        f: impl Fn([u64; N]) -> [u64; M] + Send + Sync + 'static,
    ) -> Result<()> {
        self.emit(Operation::Compute(Box::new(move |slots| {
            let results = f(std::array::from_fn(|index| slots[inputs[index]]));
            for index in 0..M {
                slots[outputs[index]] = results[index];
            }
        })))
    }

    /// Decodes the common form `d, a, b, ...`, with operands of the given types.
    fn pure<const N: usize>(
        &mut self,
        result: Type,
        types: [Type; N],
        f: impl Fn([u64; N]) -> u64 + Send + Sync + 'static,
    ) -> Result<()> {
        let (destination, inputs) = self.result_and_sources(types)?;
        let output = self.destination(destination, result)?;
        self.compute([output], inputs, move |values| [f(values)])
    }

    /// Like `pure`, for operands that all have the type `ty`; `f` sees one lane at a time.
    fn lanewise<const N: usize>(
        &mut self,
        ty: Type,
        f: impl Fn([u64; N]) -> u64 + Send + Sync + 'static,
    ) -> Result<()> {
        if ty.lanes == 1 {
            self.pure(ty, [ty; N], move |values| f(values.map(|value| ty.truncate(value))))
        } else {
            self.pure(ty, [ty; N], move |values| ty.map_lanes(values, &f))
        }
    }

    /// The first operand, and the slots of all the others.
    fn result_and_sources<const N: usize>(&mut self, types: [Type; N]) -> Result<(&'a Operand<'a>, [Slot; N])> {
        let (result, sources) = self.instruction.operands.split_first().ok_or_else(|| self.bad_operands())?;
        Ok((result, self.sources(sources, types)?))
    }

    fn sources<const N: usize>(&mut self, operands: &'a [Operand<'a>], types: [Type; N]) -> Result<[Slot; N]> {
        if operands.len() != N {
            return Err(self.bad_operands());
        }
        let mut slots = [ZERO; N];
        for ((slot, operand), ty) in slots.iter_mut().zip(operands).zip(types) {
            *slot = self.source(operand, ty)?;
        }
        Ok(slots)
    }
}
