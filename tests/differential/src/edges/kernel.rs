//! Turns an operation into kernels, with their inputs and the results that they must give.
//!
//! A kernel holds several instances of the operation, which differ in the operands that are constants. Each thread
//! has a record of its own in the input and in the output, with a slot for every operand and result.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Result, bail};
use fastrand::Rng;
use ptx_harness::{Argument, Program};
use ptx_sim::Launch;

use super::Trial;
use super::operation::{Operation, Row};
use crate::reference::integer::power;
use crate::reference::{Bits, Scalar, from_bytes, to_bytes};

/// What `$shared` points to.
pub const PRELUDE: &str = "@shared = internal addrspace(3) global [16 x i8] undef, align 16\n";

type Table<'t> = Vec<&'t (Row, Bits)>;

pub struct Kernel<'k> {
    name: String,
    operation: &'k Operation,
    instances: Vec<Instance<'k>>,
    threads: usize,
    /// The size of a slot.
    bytes: usize,
    inputs: Vec<u8>,
}

struct Instance<'k> {
    is_constant: Vec<bool>,
    /// For each lane, the rows that the threads take in turn.
    lanes: Vec<Table<'k>>,
}

impl<'k> Kernel<'k> {
    /// One kernel tries every row in registers. The other has a sample of constants, for one operand or for all.
    pub fn all(number: usize, operation: &'k Operation, table: &'k [(Row, Bits)]) -> impl Iterator<Item = Self> {
        let (rng, arity, lanes) = (&mut Rng::with_seed(number as u64), operation.operands.len(), operation.lanes);
        let share = table.len().div_ceil(lanes);
        let dealt = (0..lanes).map(|lane| table.iter().cycle().skip(lane * share).take(share).collect()).collect();
        let registers = vec![Instance { is_constant: vec![false; arity], lanes: dealt }];

        let mut constants = Vec::new();
        for operand in 0..arity {
            let mut by_value: BTreeMap<&Bits, Table> = BTreeMap::new();
            table.iter().for_each(|entry| by_value.entry(&entry.0[operand]).or_default().push(entry));
            let mut groups: Vec<Table> = by_value.into_values().collect();
            rng.shuffle(&mut groups);
            groups.iter_mut().for_each(|rows| rng.shuffle(rows));
            // A constant usually stands last.
            let count = if operand + 1 == arity { operation.constants } else { operation.constants.min(3) };
            for first in 0..count.min(groups.len()) {
                let lanes = groups.iter().cycle().skip(first).take(lanes).cloned().collect();
                constants.push(Instance { is_constant: (0..arity).map(|index| index == operand).collect(), lanes });
            }
        }
        for _ in 0..if arity > 1 { operation.constants.min(24) } else { 0 } {
            let lanes = (0..lanes).map(|_| vec![&table[rng.usize(..table.len())]]).collect();
            constants.push(Instance { is_constant: vec![true; arity], lanes });
        }
        [
            Self::new(format!("registers{number}"), operation, registers, usize::MAX),
            Self::new(format!("constants{number}"), operation, constants, 24),
        ]
        .into_iter()
        .filter(|kernel| !kernel.instances.is_empty())
    }

    fn new(name: String, operation: &'k Operation, instances: Vec<Instance<'k>>, most_threads: usize) -> Self {
        let rows = instances.iter().flat_map(|instance| &instance.lanes).map(Vec::len).max().unwrap_or(1);
        let types = operation.operands.iter().chain([&operation.result]);
        let widest = types.map(|&scalar| carrier(operation, scalar).width()).max().unwrap_or(8) as usize;
        let bytes = (widest / 8 * operation.lanes).next_power_of_two();
        let mut kernel =
            Self { name, operation, instances, threads: rows.min(most_threads), bytes, inputs: Vec::new() };
        kernel.inputs = kernel.make_inputs();
        kernel
    }

    pub fn write(&self, ir: &mut String) -> std::fmt::Result {
        let (operation, bytes, arity) = (self.operation, self.bytes, self.operation.operands.len());
        let text = operation.typed_text();
        writeln!(ir, "define ptx_kernel void @{}(ptr addrspace(1) %ins, ptr addrspace(1) %outs) {{", self.name)?;
        if text.contains("$local") {
            writeln!(ir, "  %local = alloca [16 x i8], align 16")?;
        }
        writeln!(ir, "  %thread = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()")?;
        for (name, slots) in [("in", self.instances.len() * arity), ("out", self.instances.len())] {
            writeln!(ir, "  %{name} = getelementptr [{} x i8], ptr addrspace(1) %{name}s, i32 %thread", slots * bytes)?;
        }
        for (number, instance) in self.instances.iter().enumerate() {
            let result = format!("%to{number}");
            writeln!(ir, "  {result} = getelementptr i8, ptr addrspace(1) %out, i64 {}", number * bytes)?;
            let mut text = text.replace('%', &format!("%i{number}."));
            for (operand, name) in ["$a", "$b", "$c"].into_iter().enumerate().take(arity) {
                let value = match instance.is_constant[operand] {
                    true => self.literal(instance, operand),
                    false => self.load(ir, number * arity + operand, operation.operands[operand])?,
                };
                text = text.replace(name, &value);
            }
            let text = text.replace("$global", &result).replace("$shared", "@shared").replace("$local", "%local");
            for line in text.lines().map(str::trim) {
                writeln!(ir, "  {}", if line.ends_with(':') { line.trim_start_matches('%') } else { line })?;
            }

            let (ty, wide) = (operation.type_name(operation.result), self.carrier_name(operation.result));
            let cast = if ty == wide { "bitcast" } else { "zext" };
            writeln!(ir, "  %result{number} = {cast} {ty} %i{number}.r to {wide}")?;
            writeln!(ir, "  store {wide} %result{number}, ptr addrspace(1) {result}, align {bytes}")?;
        }
        writeln!(ir, "  ret void\n}}")
    }

    fn carrier_name(&self, scalar: Scalar) -> String {
        self.operation.type_name(carrier(self.operation, scalar))
    }

    fn literal(&self, instance: &Instance, operand: usize) -> String {
        let scalar = self.operation.operands[operand];
        let lanes: Vec<String> = instance.lanes.iter().map(|rows| scalar.literal(&rows[0].0[operand])).collect();
        if let [only] = &lanes[..] {
            only.clone()
        } else {
            format!("<{scalar} {}>", lanes.join(&format!(", {scalar} ")))
        }
    }

    fn load(&self, ir: &mut String, slot: usize, scalar: Scalar) -> Result<String, std::fmt::Error> {
        let (ty, wide, bytes) = (self.operation.type_name(scalar), self.carrier_name(scalar), self.bytes);
        writeln!(ir, "  %from{slot} = getelementptr i8, ptr addrspace(1) %in, i64 {}", slot * bytes)?;
        writeln!(ir, "  %wide{slot} = load {wide}, ptr addrspace(1) %from{slot}, align {bytes}")?;
        if ty == wide {
            return Ok(format!("%wide{slot}"));
        }
        writeln!(ir, "  %operand{slot} = trunc {wide} %wide{slot} to {ty}")?;
        Ok(format!("%operand{slot}"))
    }

    /// An instance as one thread runs it: a row and its result for each lane.
    fn slots(&self) -> impl Iterator<Item = (&Instance<'k>, Table<'k>)> {
        let rows = |instance: &Instance<'k>, thread: usize| {
            instance.lanes.iter().map(|rows| rows[thread % rows.len()]).collect()
        };
        (0..self.threads).flat_map(move |thread| self.instances.iter().map(move |it| (it, rows(it, thread))))
    }

    fn make_inputs(&self) -> Vec<u8> {
        let mut inputs = Vec::new();
        for (slot, (instance, lanes)) in self.slots().enumerate() {
            for (operand, &scalar) in self.operation.operands.iter().enumerate() {
                let (end, width) = (inputs.len() + self.bytes, carrier(self.operation, scalar).width());
                for (row, _) in lanes.iter().filter(|_| !instance.is_constant[operand]) {
                    let is_dirty = width > scalar.width() && !(slot + operand).is_multiple_of(3);
                    let spare = if is_dirty { power(width) - power(scalar.width()) } else { Bits::ZERO };
                    inputs.extend(to_bytes(&(spare | &row[operand]), width as usize / 8));
                }
                inputs.resize(end, 0);
            }
        }
        inputs
    }
}

impl Trial for Kernel<'_> {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn run(&self, program: &mut Program) -> Result<()> {
        let operation = self.operation;
        let outputs = vec![0xa5; self.threads * self.instances.len() * self.bytes];
        let mut arguments = [Argument::Buffer(self.inputs.clone()), Argument::Buffer(outputs)];
        if let Err(error) = program.launch(&self.name, Launch::new(self.threads as u32, 1), &mut arguments) {
            bail!("{}\n  in {}: {error}", operation.typed_text(), self.name);
        }
        let lane_bytes = carrier(operation, operation.result).width() as usize / 8;
        for ((instance, lanes), slot) in self.slots().zip(arguments[1].bytes().chunks(self.bytes)) {
            for ((row, expected), found) in lanes.into_iter().zip(slot.chunks(lane_bytes).map(from_bytes)) {
                if !operation.accepts(&found, expected) {
                    let kind = |operand: usize| if instance.is_constant[operand] { "constant " } else { "" };
                    let row: Vec<String> =
                        row.iter().enumerate().map(|(i, it)| format!("{}{it:#x}", kind(i))).collect();
                    let text = operation.typed_text();
                    bail!("{text}\n  in {} gives {found:#x}, not {expected:#x}, for {}", self.name, row.join(", "));
                }
            }
        }
        Ok(())
    }
}

/// The type in which a value lies in memory. An integer travels in a wider one, so that its operation meets dirty
/// upper bits, and leaves none unseen.
fn carrier(operation: &Operation, scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::Int(width) if operation.lanes > 1 => Scalar::Int(width.next_power_of_two().max(8)),
        Scalar::Int(width) => Scalar::Int(width.next_multiple_of(32)),
        float => float,
    }
}
