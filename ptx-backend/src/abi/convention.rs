//! Where the register convention puts each value: in the register that the descriptions assign, or else in a buffer
//! on the caller's stack, whose address is one more argument.

use std::collections::BTreeSet;

use ptx_ir::{Align, Base, Def, Function, Module, Op, Param, SignatureData, Symbol, Table, Type, Types};

use crate::target::{self, Register, ValueType, cc_ptx, ret_cc_ptx};

/// At most 64 bits of a value, as an integer of a register's size.
#[derive(Clone, Copy)]
pub(crate) enum Piece {
    Register(Register, Type),
    Buffer(u64, Type),
    /// All that a `byval` pointer points to, at this offset in the buffer.
    Pointee(u64),
}

#[derive(Default)]
pub(crate) struct Assignment {
    pub results: Vec<Piece>,
    /// `None` where arguments are in parameter space.
    pub arguments: Option<Vec<Piece>>,
    /// If there is a buffer, its size and alignment.
    pub buffer: Option<(u64, Align)>,
    /// The register of its address, which is the first argument, if arguments are in registers.
    pub buffer_register: Option<Register>,
}

type Convention = fn(ValueType, &mut BTreeSet<Register>) -> Option<Register>;

/// The type and the number of the pieces of a scalar or a pair.
pub(super) fn pieces_of(ty: Type) -> (Type, u32) {
    match ty.bits() {
        1 => (Type::I1, 1),
        bits => (Type::int(bits.next_power_of_two().clamp(16, 64)), bits.div_ceil(64)),
    }
}

impl Assignment {
    pub(super) fn new(
        types: &Types,
        signature: &SignatureData,
        arguments_in_registers: bool,
        several_results: bool,
    ) -> Self {
        let mut this = Self::default();
        let mut results = piece_types(types, &signature.result);
        // ptxas takes a predicate only as one of several results.
        if results.first() == Some(&Type::I1) && (results.len() == 1 || !several_results) {
            results[0] = Type::I16;
        }
        let mut taken = BTreeSet::new();
        for (index, ty) in results.into_iter().enumerate() {
            let piece = this.place(ty, (several_results || index == 0).then_some(ret_cc_ptx as Convention), &mut taken);
            this.results.push(piece);
        }
        if arguments_in_registers {
            let buffer = this.buffer;
            this.place_arguments(types, &signature.params, &mut BTreeSet::new());
            if this.buffer.is_some() {
                let mut taken = BTreeSet::new();
                (this.buffer, this.buffer_register) = (buffer, cc_ptx(ValueType::I64, &mut taken));
                this.place_arguments(types, &signature.params, &mut taken);
            }
        }
        this
    }

    fn place_arguments(&mut self, types: &Types, params: &[Param], taken: &mut BTreeSet<Register>) {
        let mut pieces = Vec::new();
        for param in params {
            match param.by_value {
                Some(pointee) => {
                    pieces.push(Piece::Pointee(self.reserve(types.size(pointee), pointee_align(types, param))))
                }
                None => {
                    let widened =
                        piece_types(types, param).into_iter().map(|ty| if ty == Type::I1 { Type::I16 } else { ty });
                    pieces.extend(widened.map(|ty| self.place(ty, Some(cc_ptx), taken)));
                }
            }
        }
        self.arguments = Some(pieces);
    }

    fn place(&mut self, ty: Type, convention: Option<Convention>, taken: &mut BTreeSet<Register>) -> Piece {
        match convention.zip(target::value_type(ty)).and_then(|(assign, ty)| assign(ty, taken)) {
            Some(register) => Piece::Register(register, ty),
            None => Piece::Buffer(self.reserve(ty.bytes().into(), ty.align()), ty),
        }
    }

    fn reserve(&mut self, bytes: u64, align: Align) -> u64 {
        let (size, buffer_align) = self.buffer.unwrap_or_default();
        self.buffer = Some((align.round_up(size) + bytes, buffer_align.max(align)));
        align.round_up(size)
    }

    pub fn result_registers(&self) -> impl Iterator<Item = (Register, Type)> {
        self.results.iter().filter_map(in_register)
    }

    pub fn argument_registers(&self) -> impl Iterator<Item = (Register, Type)> {
        let buffer = self.buffer_register.map(|register| (register, Type::I64));
        buffer.into_iter().chain(self.arguments.iter().flatten().filter_map(in_register))
    }
}

fn in_register(piece: &Piece) -> Option<(Register, Type)> {
    if let Piece::Register(register, ty) = *piece { Some((register, ty)) } else { None }
}

pub(super) fn pointee_align(types: &Types, param: &Param) -> Align {
    param.by_value.map_or(Align::ONE, |pointee| types.align(pointee)).max(param.align.unwrap_or_default())
}

fn piece_types(types: &Types, param: &Param) -> Vec<Type> {
    let mut pieces = Vec::new();
    types.for_each_part(param.ty, 0, &mut |part| {
        let (ty, count) = pieces_of(part.ty);
        pieces.extend(std::iter::repeat_n(ty, count as usize));
    });
    pieces
}

/// A function with several `.reg` results turns ptxas's own convention off for the whole module, and with it
/// recursion, addresses of functions, calls of other modules and the dynamic stack.
pub(crate) fn allows_several_results(module: &Module, functions: &[Function], needed: &Table<Symbol, bool>) -> bool {
    let is_function = |symbol: Symbol| module.declaration(symbol).is_some();
    let variables = module.symbols.keys().filter(|&symbol| needed[symbol]).filter_map(|symbol| module.variable(symbol));
    if variables.flat_map(|it| &it.initializer).flat_map(|it| &it.relocations).any(|it| is_function(it.symbol)) {
        return false;
    }
    let mut callees: Table<Symbol, Option<Vec<Symbol>>> = Table::filled(module.symbols.len(), None);
    let mut callers: Table<Symbol, u32> = Table::filled(module.symbols.len(), 0);
    for func in functions {
        let Some(called) = direct_calls(module, func) else { return false };
        called.iter().for_each(|&callee| callers[callee] += 1);
        callees[func.symbol] = Some(called);
    }
    // Peeling off the functions that nothing calls leaves those in a cycle, and those with no body.
    let mut uncalled: Vec<Symbol> =
        functions.iter().map(|func| func.symbol).filter(|&symbol| callers[symbol] == 0).collect();
    while let Some(symbol) = uncalled.pop() {
        let Some(called) = callees[symbol].take() else { return false };
        for callee in called {
            callers[callee] -= 1;
            uncalled.extend((callers[callee] == 0).then_some(callee));
        }
    }
    callees.iter().all(Option::is_none)
}

/// `None` if the function needs more than direct calls.
fn direct_calls(module: &Module, func: &Function) -> Option<Vec<Symbol>> {
    let mut called = Vec::new();
    for inst in func.all_insts() {
        let mut operands = func.args(inst);
        match func.op(inst) {
            Op::Call(written) => {
                let callee = func.symbol_at(operands.split_off_first().copied()?)?;
                super::has_same_types(module, module.declaration(callee)?.signature, written)
                    .then(|| called.push(callee))?;
            }
            Op::Alloca(_) | Op::StackSave | Op::StackRestore => return None,
            Op::Asm(asm, _) if module.asms[asm].template.contains("call") => return None,
            _ => {}
        }
        if operands.iter().any(|&arg| matches!(func.def(arg), Def::Address(Base::Symbol(symbol), _) if module.declaration(symbol).is_some())) {
            return None;
        }
    }
    Some(called)
}
