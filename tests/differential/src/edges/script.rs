//! A few lines of IR that several threads run, or that act on memory, with what each thread must get from them.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use ptx_harness::{Argument, Program};
use ptx_sim::Launch;

use super::Trial;

/// The thread's number comes from inline assembly, so that it does not depend on the records under test.
pub const PRELUDE: &str = r#"@shared = internal addrspace(3) global [512 x i8] undef, align 16
@constant = internal addrspace(4) constant i64 7
define internal i32 @thread() alwaysinline {
  %number = call i32 asm "{ .reg .b32 a, b; mov.u32 $0, 0;
    mov.u32 a, %nctaid.z; mov.u32 b, %ctaid.z; mad.lo.u32 $0, $0, a, b;
    mov.u32 a, %nctaid.y; mov.u32 b, %ctaid.y; mad.lo.u32 $0, $0, a, b;
    mov.u32 a, %nctaid.x; mov.u32 b, %ctaid.x; mad.lo.u32 $0, $0, a, b;
    mov.u32 a, %ntid.z; mov.u32 b, %tid.z; mad.lo.u32 $0, $0, a, b;
    mov.u32 a, %ntid.y; mov.u32 b, %tid.y; mad.lo.u32 $0, $0, a, b;
    mov.u32 a, %ntid.x; mov.u32 b, %tid.x; mad.lo.u32 $0, $0, a, b; }", "=r"()
  ret i32 %number
}
"#;

/// The bits of one thread's operands or results.
pub type Words = Vec<u64>;

#[derive(Default)]
pub struct Script {
    /// It sees the operands `%a0`, `%a1`..., `%thread`, `%memory` and `@shared`, and defines the results `%r0`, `%r1`...
    pub text: String,
    pub operands: Vec<&'static str>,
    pub results: Vec<&'static str>,
    pub launch: Launch,
    /// For each thread of the launch.
    pub rows: Vec<(Words, Words)>,
    /// Global memory, before and after.
    pub memory: [Vec<u8>; 2],
}

/// A call of `llvm.nvvm.NAME` whose results become `%PREFIX0`, `%PREFIX1`...
pub fn call(prefix: &str, name: &str, arguments: &str, results: &[&str]) -> String {
    let callee = format!("@llvm.nvvm.{name}({arguments})");
    match results {
        [] => format!("call void {callee}\n"),
        [only] => format!("%{prefix}0 = call {only} {callee}\n"),
        _ => {
            let ty = format!("{{{}}}", results.join(", "));
            let parts = (0..results.len()).map(|nth| format!("%{prefix}{nth} = extractvalue {ty} %{prefix}, {nth}\n"));
            format!("%{prefix} = call {ty} {callee}\n{}", parts.collect::<String>())
        }
    }
}

/// `%PREFIX0`, `%PREFIX1`... as arguments.
pub fn list(prefix: &str, types: &[&str]) -> String {
    types.iter().enumerate().map(|(nth, ty)| format!("{ty} %{prefix}{nth}")).collect::<Vec<String>>().join(", ")
}

impl Script {
    /// Each of `blocks` is the operands of a block's threads, from which `reference` gives one thread's results.
    pub fn new(
        text: String,
        [operands, results]: [&[&'static str]; 2],
        blocks: &[Vec<Words>],
        reference: impl Fn(&[Words], usize) -> Words,
    ) -> Self {
        let rows =
            |block: &Vec<Words>| Vec::from_iter((0..block.len()).map(|it| (block[it].clone(), reference(block, it))));
        let launch = Launch::new(blocks.len() as u32, blocks[0].len() as u32);
        let (operands, results, rows) = (operands.to_vec(), results.to_vec(), blocks.iter().flat_map(rows).collect());
        Self { text, operands, results, launch, rows, ..Self::default() }
    }

    pub fn kernel(&self, number: usize) -> String {
        let pointers = ["in", "out", "memory"].map(|name| format!("ptr addrspace(1) %{name}")).join(", ");
        let mut ir = format!("define ptx_kernel void @script{number}({pointers}) {{\n%thread = call i32 @thread()\n");
        let place = |buffer: &str, count: usize, nth: usize| {
            format!(
                "%{buffer}{nth} = getelementptr [{count} x i64], ptr addrspace(1) %{buffer}, i32 %thread, i32 {nth}"
            )
        };
        for (nth, ty) in self.operands.iter().enumerate() {
            _ = writeln!(
                ir,
                "{}\n%a{nth} = load {ty}, ptr addrspace(1) %in{nth}",
                place("in", self.operands.len(), nth)
            );
        }
        ir += &self.text;
        for (nth, ty) in self.results.iter().enumerate() {
            _ = writeln!(
                ir,
                "\n{}\nstore {ty} %r{nth}, ptr addrspace(1) %out{nth}",
                place("out", self.results.len(), nth)
            );
        }
        ir + "\nret void\n}\n"
    }
}

impl Trial for (usize, &Script) {
    fn name(&self) -> String {
        format!("script{}", self.0)
    }

    fn run(&self, program: &mut Program) -> Result<()> {
        let &(number, script) = self;
        let label = || format!("{}\n  in script{number}", script.text.trim());
        let inputs = script.rows.iter().flat_map(|row| &row.0).flat_map(|word| word.to_le_bytes()).collect();
        let outputs = vec![0; 8 * script.rows.len() * script.results.len()];
        let mut arguments = [inputs, outputs, script.memory[0].clone()].map(Argument::Buffer);
        program.launch(&self.name(), script.launch, &mut arguments).with_context(label)?;
        let mut words = arguments[1].bytes().as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        for (thread, (operands, expected)) in script.rows.iter().enumerate() {
            let found: Words = words.by_ref().take(script.results.len()).collect();
            ensure!(
                found == *expected,
                "{} thread {thread} gets {found:x?}, not {expected:x?}, from {operands:x?}",
                label()
            );
        }
        let wrong = arguments[2].bytes().iter().zip(&script.memory[1]).position(|(found, expected)| found != expected);
        ensure!(wrong.is_none(), "{} the byte {} of memory is wrong", label(), wrong.unwrap_or_default());
        Ok(())
    }
}
