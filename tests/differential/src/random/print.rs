//! Writes a program as LLVM IR. Most of the flags and alignments that held are claimed.

use std::fmt;

use fastrand::Rng;

use super::program::*;
use crate::reference::Scalar;

pub fn module(module: &Module, rng: &mut Rng) -> String {
    let contents: String = (0..OBJECT_BYTES).map(|offset| format!("\\{:02x}", initial_byte(offset))).collect();
    let mut lines = vec![format!("%record = type {{ {} }}", MEMBERS.map(|ty| ty.to_string()).join(", "))];
    for (name, space) in VARIABLES {
        let kind = if space == Space::Constant { "constant" } else { "global" };
        let value = if space == Space::Shared { "undef".into() } else { format!("c\"{contents}\"") };
        lines.push(format!(
            "{name} = internal addrspace({}) {kind} [{OBJECT_BYTES} x i8] {value}, align 16",
            space as u8
        ));
    }
    for (number, func) in module.iter().enumerate() {
        Printer { module, func, rng }.function(number, &mut lines);
    }
    lines.join("\n") + "\n"
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Int(width) => write!(out, "i{width}"),
            Self::Opaque(name, _) => out.write_str(name),
            Self::Pointer(Space::Generic) => out.write_str("ptr"),
            Self::Pointer(space) => write!(out, "ptr addrspace({})", space as u8),
            Self::Record => out.write_str("%record"),
        }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Result(inst) => write!(out, "%v{inst}"),
            Self::Constant(Type::Int(width), number) => out.write_str(&Scalar::Int(width).literal(&number.into())),
            Self::Constant(..) => out.write_str("zeroinitializer"),
            Self::Variable(index) => out.write_str(VARIABLES[index].0),
        }
    }
}

struct Printer<'p> {
    module: &'p Module,
    func: &'p Function,
    rng: &'p mut Rng,
}

fn by_value(align: usize) -> String {
    format!("byval([{OBJECT_BYTES} x i8]) align {align} ")
}

impl Printer<'_> {
    fn function(&mut self, number: usize, lines: &mut Vec<String>) {
        let func = self.func;
        let parameter = |(index, (ty, is_by_value))| match ty {
            _ if is_by_value => format!("{ty} {}%v{index}", by_value(if func.is_kernel { 16 } else { 8 })),
            Type::Pointer(_) if func.is_kernel && self.rng.bool() => format!("{ty} noalias %v{index}"),
            _ => format!("{ty} %v{index}"),
        };
        let parameters = func.parameters().enumerate().map(parameter).collect::<Vec<_>>().join(", ");
        let kind =
            if func.is_kernel { "ptx_kernel void" } else { ["internal %record", "%record"][self.rng.usize(..2)] };
        lines.push(format!(
            "\ndefine {kind} @f{number}({parameters}) {}{{",
            ["", "noinline ", "alwaysinline "][self.rng.usize(..3)]
        ));
        for (label, block) in func.blocks.iter().enumerate() {
            lines.push(format!("b{label}:"));
            for &inst in &block.insts {
                let result = if func.insts[inst].ty.is_some() { format!("%v{inst} = ") } else { String::new() };
                lines.extend(self.instruction(&func.insts[inst], block).map(|text| format!("  {result}{text}")));
            }
            lines.push(format!("  {}", self.terminator(block)));
        }
        lines.push("}".into());
    }

    fn typed(&self, operand: Operand) -> String {
        format!("{} {operand}", self.func.type_of(operand))
    }

    fn terminator(&self, block: &Block) -> String {
        match (&block.successors[..], block.chooser) {
            ([], None) => "ret void".into(),
            ([], Some(result)) => format!("ret {}", self.typed(result)),
            ([only, ..], None) => format!("br label %b{only}"),
            ([no, yes], Some(condition)) => format!("br i1 {condition}, label %b{yes}, label %b{no}"),
            ([default, others @ ..], Some(key)) => {
                let case = |(case, to)| format!(" {} {case}, label %b{to} ", self.func.type_of(key));
                let cases: String = block.cases.iter().zip(others).map(case).collect();
                format!("switch {}, label %b{default} [{cases}]", self.typed(key))
            }
        }
    }

    fn flags(&mut self, name: &str, facts: &Facts) -> String {
        let possible: &[&str] = match name {
            "add" | "sub" | "mul" | "shl" | "trunc" => &["nuw", "nsw"],
            "lshr" | "ashr" | "udiv" | "sdiv" => &["exact"],
            "or" => &["disjoint"],
            "zext" => &["nneg"],
            "getelementptr" => &["inbounds"],
            _ => &[],
        };
        let claimed = possible.iter().filter(|flag| !facts.refuted.contains(flag) && self.rng.u8(..4) > 0);
        claimed.fold(name.to_owned(), |text, flag| format!("{text} {flag}"))
    }

    fn instruction(&mut self, inst: &Inst, block: &Block) -> Option<String> {
        let Inst { op, operands, facts, .. } = inst;
        let typed: Vec<String> = operands.iter().map(|&operand| self.typed(operand)).collect();
        let (all, ty) = (typed.join(", "), inst.ty.map(|ty| ty.to_string()).unwrap_or_default());
        let align = 1 << (facts.address_bits | [16, 16, 16, 16, 4, 1][self.rng.usize(..6)]).trailing_zeros();
        let is_volatile = self.rng.u8(..30) == 0;
        let volatile = if is_volatile { "volatile " } else { "" };
        let space =
            |index: usize| if let Type::Pointer(it) = self.func.type_of(operands[index]) { it as u8 } else { 0 };
        let aligned =
            |index: usize| format!("{} align {align} {}", self.func.type_of(operands[index]), operands[index]);
        Some(match *op {
            Op::Parameter { .. } => return None,
            Op::Removed => format!("freeze {} zeroinitializer", inst.ty?),
            Op::Slot { bytes, align } => format!("alloca [{bytes} x i8], align {align}"),
            Op::Phi => {
                let incoming =
                    operands.iter().zip(&block.predecessors).map(|(value, from)| format!("[ {value}, %b{from} ]"));
                format!("phi {ty} {}", incoming.collect::<Vec<_>>().join(", "))
            }
            Op::Binary((name, _)) => match name.strip_prefix('@') {
                Some(intrinsic) => format!("call {ty} @llvm.{intrinsic}.{ty}({all})"),
                None => format!("{} {}, {}", self.flags(name, facts), typed[0], operands[1]),
            },
            Op::Compare(predicate) => format!("icmp {predicate} {}, {}", typed[0], operands[1]),
            Op::Select => format!("select {all}"),
            Op::Cast(name) => format!("{} {all} to {ty}", self.flags(name, facts)),
            Op::Extract(member) => format!("extractvalue {all}, {member}"),
            Op::Insert(member) => format!("insertvalue {all}, {member}"),
            Op::Index { scale } => format!("{} [{scale} x i8], {all}", self.flags("getelementptr", facts)),
            Op::Load => format!("load {volatile}{ty}, {all}, align {align}"),
            Op::Store => format!("store {volatile}{}, {}, align {align}", typed[1], typed[0]),
            Op::AtomicAdd => format!("atomicrmw add {all} monotonic"),
            Op::Assume => format!("call void @llvm.assume({all})"),
            Op::Copy => {
                let name = if facts.refuted.contains(&"disjoint") { "memmove" } else { "memcpy" };
                let arguments = format!("{}, {}, {}, i1 {is_volatile}", aligned(0), aligned(1), typed[2]);
                format!("call void @llvm.{name}.p{}.p{}.i64({arguments})", space(0), space(1))
            }
            Op::Fill => format!(
                "call void @llvm.memset.p{}.i64({}, {}, {}, i1 false)",
                space(0),
                aligned(0),
                typed[1],
                typed[2]
            ),
            Op::Call(callee) => {
                let argument = |((ty, is_by_value), operand)| {
                    format!("{ty} {}{operand}", if is_by_value { by_value(8) } else { String::new() })
                };
                let arguments: Vec<String> = self.module[callee].parameters().zip(operands).map(argument).collect();
                format!("call %record @f{callee}({})", arguments.join(", "))
            }
        })
    }
}
