//! The body of a function.

use rustc_hash::FxHashMap;

use super::Reader;
use crate::fault::{Pos, Result, bail};
use crate::*;

struct Body {
    func: Function,
    /// By number: a placeholder, and where it was first used if it is not defined yet.
    values: FxHashMap<u32, (Value, Option<Pos>)>,
    blocks: FxHashMap<u32, Block>,
}

impl Body {
    fn value(&mut self, number: u32, pos: Pos) -> Value {
        self.values.entry(number).or_insert_with(|| (self.func.placeholder(Type::VOID), Some(pos))).0
    }

    fn define(&mut self, (number, pos): (u32, Pos), value: Value) -> Result<()> {
        match self.values.insert(number, (value, None)) {
            Some((_, None)) => bail!(pos, "`v{number}` is defined twice"),
            Some((placeholder, _)) => self.func.replace(placeholder, value),
            None => {}
        }
        Ok(())
    }

    fn block(&mut self, number: u32) -> Block {
        *self.blocks.entry(number).or_insert_with(|| self.func.add_block())
    }
}

impl Reader<'_> {
    pub(super) fn function(&mut self) -> Result<Function> {
        let (pos, symbol) = (self.text.pos(), self.symbol(Space::GENERIC)?);
        if self.module.functions.iter().any(|func| func.symbol == symbol) {
            bail!(pos, "this function is defined twice");
        }
        let mut body = Body { func: Function::new(symbol), values: FxHashMap::default(), blocks: FxHashMap::default() };
        self.text.expect("(")?;
        for (name, ty) in self.list(")", Self::definition)? {
            let param = body.func.add_param(ty);
            body.define(name, param)?;
        }
        self.text.expect("{")?;
        while self.text.next_line() && !self.text.sees("}") {
            self.line(&mut body)?;
            self.text.end_line()?;
        }
        self.text.expect("}")?;
        if let Some((pos, number)) = body.values.iter().filter_map(|(number, it)| Some((it.1?, number))).min() {
            bail!(pos, "`v{number}` is not defined");
        }
        body.func.settle();
        self.module.symbols[symbol].defined = true;
        let signature = self.shown_signature(&body.func);
        self.imply_function(symbol, signature);
        Ok(body.func)
    }

    fn shown_signature(&mut self, func: &Function) -> Signature {
        let returned = func.all_insts().find(|&inst| func.op(inst) == Op::Return).map_or(&[][..], |it| func.args(it));
        let fields: Box<[Type]> = returned.iter().map(|&value| func.ty(value)).collect();
        let result = match *fields {
            [] => None,
            [only] => Some(only),
            _ => self.module.types.intern(Shape::Struct { fields, packed: false }),
        };
        let params = func.params.iter().map(|&param| Param::of(func.ty(param))).collect();
        let result = Param::of(result.unwrap_or(Type::VOID));
        self.module.intern_signature(&SignatureData { result, params, variadic_after: None })
    }

    fn definition(&mut self) -> Result<((u32, Pos), Type)> {
        let (pos, fault) = (self.text.pos(), self.text.expected("a value, such as `v0`"));
        let number = self.text.numbered("v").ok_or(fault)?;
        self.text.expect(":")?;
        Ok(((number, pos), self.ty()?))
    }

    fn line(&mut self, body: &mut Body) -> Result<()> {
        let pos = self.text.pos();
        if let Some(number) = self.text.numbered("slot") {
            if number as usize != body.func.slots.len() {
                bail!(pos, "slots are numbered in order, from 0");
            }
            self.text.expect(":")?;
            let size = self.text.number()?;
            self.text.expect("bytes,")?;
            body.func.slots.push(SlotData { size, align: self.align()? });
            return Ok(());
        }
        if self.text.eat("table(") {
            if self.closed_number()? as usize != body.func.tables.len() {
                bail!(pos, "tables are numbered in order, from 0");
            }
            self.text.expect(":")?;
            let mut bytes = vec![self.text.number()?];
            while self.text.eat(",") {
                bytes.push(self.text.number()?);
            }
            body.func.tables.push(bytes);
            return Ok(());
        }
        if let Some(number) = self.text.numbered("b") {
            let block = body.block(number);
            if body.func.layout.contains(&block) {
                bail!(pos, "`b{number}` is defined twice");
            }
            body.func.layout.push(block);
            return self.text.expect(":");
        }
        let Some(&block) = body.func.layout.last() else { return Err(self.text.expected("a block, such as `b0:`")) };
        self.instruction(body, block)
    }

    fn instruction(&mut self, body: &mut Body, block: Block) -> Result<()> {
        let origin = Origin { pos: self.text.pos(), ..Origin::default() };
        let has_results = self.text.peek_word().strip_prefix('v').is_some_and(|rest| rest.parse::<u32>().is_ok());
        let results = if has_results { self.list("=", Self::definition)? } else { Vec::new() };
        let (op, flags) = (self.operation()?, self.flags());
        let (mut args, mut targets) = (Vec::new(), Vec::new());
        while !self.text.is_at_line_end() {
            if !(args.is_empty() && targets.is_empty() || [",", ":", "->"].iter().any(|it| self.text.eat(it))) {
                return Err(self.text.expected("`,`"));
            }
            match self.text.numbered("b") {
                Some(number) => targets.push(body.block(number)),
                None => args.push(self.operand(body)?),
            }
        }
        if let (Op::Call(signature), Some(callee)) = (op, args.first().and_then(|&it| body.func.symbol_at(it))) {
            self.imply_function(callee, signature);
        }
        let types: Vec<Type> = results.iter().map(|&(_, ty)| ty).collect();
        let mut at = Cursor::at_end(&mut body.func, block, origin);
        let inst = match op {
            _ if op == Op::Phi || op.is_terminator() => at.with_targets(op, &args, &types, &targets),
            _ if targets.is_empty() => at.emit(op, &args, &types),
            _ => bail!(origin.pos, "`{}` takes no blocks", op.name()),
        };
        body.func.insts[inst].flags = flags;
        results.into_iter().zip(body.func.results(inst)).try_for_each(|((name, _), value)| body.define(name, value))
    }

    fn operation(&mut self) -> Result<Op> {
        let (pos, name) = (self.text.pos(), self.text.word());
        if let Some(&op) = Op::PLAIN.iter().find(|op| op.name() == name) {
            return Ok(op);
        }
        let has_payload = self.text.eat("[");
        let op = match name {
            _ if !has_payload => bail!(pos, "expected an operation, with what it holds in brackets"),
            "icmp" => Op::ICmp(self.case(&IntCond::ALL)?),
            "fcmp" => Op::FCmp(self.case(&FloatCond::ALL)?),
            "load" => Op::Load(self.access()?),
            "store" => Op::Store(self.access()?),
            "cmpxchg" => Op::CmpXchg(self.access()?),
            "atomicrmw" => Op::Rmw(self.case(&RmwOp::ALL)?, self.access()?),
            "fence" => Op::Fence(self.case(&ORDERINGS)?, self.after_comma()?.case(&SCOPES)?),
            "alloca" => Op::Alloca(self.align()?),
            "memset" => Op::MemSet(self.align()?),
            "memcopy" => Op::MemCopy(self.align()?, Align::of(self.after_comma()?.text.number()?)),
            "memmove" => Op::MemMove(self.align()?, Align::of(self.after_comma()?.text.number()?)),
            "call" => Op::Call(self.signature()?),
            "callstart" => Op::CallStart(self.signature()?),
            "asm" => Op::Asm(self.asm()?, if self.text.eat_word("pure") { Effect::None } else { Effect::Writes }),
            "intrinsic" => Op::Intrinsic(self.text.number()?, self.after_comma()?.case(&EFFECTS)?),
            "jumptable" => Op::JumpTable(self.text.number()?),
            _ => bail!(pos, "`{name}` is not an operation that lowering leaves"),
        };
        self.text.expect("]").map(|()| op)
    }

    fn after_comma(&mut self) -> Result<&mut Self> {
        self.text.expect(",").map(|()| self)
    }

    fn case<T: Copy + std::fmt::Debug>(&mut self, all: &[T]) -> Result<T> {
        self.text.one_of(all).ok_or_else(|| self.text.expected(&format!("one of {}", print::lower_case(all))))
    }

    fn access(&mut self) -> Result<Access> {
        let mut access = Access::aligned(self.align()?);
        access.kind = self.text.one_of(&[AccessKind::Volatile, AccessKind::Invariant]).unwrap_or_default();
        if let Some(ordering) = self.text.one_of(&ORDERINGS) {
            access.ordering = ordering;
            access.scope = self.case(&SCOPES)?;
        }
        access.signed = self.text.sees("s");
        access.narrow_bits = self.text.numbered(if access.signed { "s" } else { "u" }).map_or(0, |bits| bits as u8);
        Ok(access)
    }

    fn asm(&mut self) -> Result<Asm> {
        let template = String::from_utf8_lossy(&self.text.string()?).into_owned();
        let constraints = String::from_utf8_lossy(&self.after_comma()?.text.string()?).into_owned();
        let (side_effects, convergent) = (self.text.eat_word("sideeffect"), self.text.eat_word("convergent"));
        Ok(self.module.asms.push(InlineAsm { template, constraints, side_effects, convergent }))
    }

    fn flags(&mut self) -> Flags {
        if self.text.eat_word("unroll") {
            return Flags::unrolling(Unroll::Fully);
        }
        let mut flags = self.text.numbered("unroll").map_or(Flags::NONE, |copies| Flags::unrolling(Unroll::By(copies)));
        while let Some(flag) = Flags::from_name(self.text.peek_word()) {
            self.text.word();
            flags |= flag;
        }
        flags
    }

    fn operand(&mut self, body: &mut Body) -> Result<Value> {
        let pos = self.text.pos();
        if let Some(number) = self.text.numbered("v") {
            return Ok(body.value(number, pos));
        }
        let func = &mut body.func;
        if let Some(truth) = self.text.one_of(&[false, true]) {
            return Ok(func.int(Type::I1, truth.into()));
        }
        if let Some(address) = self.address(func, Type::PTR)? {
            return Ok(address);
        }
        let ty = self.ty()?;
        if ty.is_ptr()
            && let Some(address) = self.address(func, ty)?
        {
            return Ok(address);
        }
        let (pos, numeral) = (self.text.pos(), self.text.numeral());
        let Some(constant) = constant(func, ty, numeral) else { bail!(pos, "expected a constant of type `{ty}`") };
        Ok(constant)
    }

    fn address(&mut self, func: &mut Function, ty: Type) -> Result<Option<Value>> {
        let pos = self.text.pos();
        let base = if self.text.sees("@") {
            Base::Symbol(self.symbol(ty.space())?)
        } else if let Some(number) = self.text.numbered("slot") {
            let Some(slot) = func.slots.keys().nth(number as usize) else { bail!(pos, "there is no such slot") };
            Base::Slot(slot)
        } else if self.text.eat("table(") {
            let number = self.closed_number()?;
            if number as usize >= func.tables.len() {
                bail!(pos, "there is no such table");
            }
            Base::Table(number)
        } else if self.text.eat("param(") {
            Base::Param(self.closed_number()?)
        } else if self.text.eat("argument(") {
            Base::Argument(self.closed_number()?)
        } else {
            let Some(base) = self.text.one_of(&[Base::Result, Base::Returned]) else { return Ok(None) };
            base
        };
        Ok(Some(func.address(ty, base, self.offset()?)))
    }

    fn closed_number(&mut self) -> Result<u32> {
        let number = self.text.number()?;
        self.text.expect(")").map(|()| number)
    }
}

const ORDERINGS: [Ordering; 5] =
    [Ordering::Relaxed, Ordering::Acquire, Ordering::Release, Ordering::AcqRel, Ordering::SeqCst];
const SCOPES: [Scope; 5] = [Scope::Thread, Scope::Block, Scope::Cluster, Scope::Device, Scope::System];
const EFFECTS: [Effect; 4] = [Effect::None, Effect::Reads, Effect::Pinned, Effect::Writes];

fn constant(func: &mut Function, ty: Type, numeral: &str) -> Option<Value> {
    if ty.bits() == 0 {
        return None;
    }
    if let Some(digits) = numeral.strip_prefix("0x") {
        let word = |chunk: &[u8]| u64::from_str_radix(str::from_utf8(chunk).ok()?, 16).ok();
        let words: Vec<u64> = digits.as_bytes().rchunks(16).map(word).collect::<Option<_>>()?;
        return Some(func.wide(ty, &words));
    }
    Some(match ty {
        _ if numeral == "undef" => func.undef(ty),
        Type::F32 => func.int(ty, numeral.parse::<f32>().ok()?.to_bits().into()),
        Type::F64 => func.int(ty, numeral.parse::<f64>().ok()?.to_bits()),
        _ if ty.is_float() || ty.is_vector() => return None,
        _ => func.number(ty, numeral.parse().ok()?),
    })
}
