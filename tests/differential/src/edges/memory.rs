//! Loads and stores of every shape, in every state space and addressing mode.
//!
//! Each kernel has a region that holds known bytes. It loads a value from the middle and passes it out, stores
//! another there, and passes out the whole region, so that a store of too much or too little shows.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use ptx_harness::{Argument, Program};

use super::Trial;

const REGION: usize = 96;
const OFFSET: usize = 32;

/// Types and their sizes.
const TYPES: &[(&str, usize)] = &[
    ("i8", 1),
    ("i16", 2),
    ("i32", 4),
    ("i64", 8),
    ("i128", 16),
    ("half", 2),
    ("float", 4),
    ("double", 8),
    ("i24", 3),
    ("<2 x i8>", 2),
    ("<4 x i8>", 4),
    ("<16 x i8>", 16),
    ("<2 x i16>", 4),
    ("<3 x i16>", 6),
    ("<5 x i16>", 10),
    ("<4 x half>", 8),
    ("<8 x bfloat>", 16),
    ("<2 x i32>", 8),
    ("<3 x float>", 12),
    ("<4 x float>", 16),
    ("<8 x i32>", 32),
    ("<2 x double>", 16),
    ("<4 x i64>", 32),
    ("{ i16, half }", 4),
    ("[4 x i16]", 8),
    ("<{ i8, i32, i16 }>", 7),
];
/// The first so many are the integers.
const INTEGERS: usize = 5;

struct Space {
    pointer: &'static str,
    /// An instruction that gives the region's address.
    region: &'static str,
    is_writable: bool,
    from_gpu: u32,
}

const fn space(pointer: &'static str, region: &'static str) -> Space {
    Space { pointer, region, is_writable: true, from_gpu: 0 }
}

const SPACES: &[Space] = &[
    space("ptr", r#"call ptr asm "cvta.shared.u64 $0, $1;", "=l,l"(ptr addrspace(3) @shared)"#),
    space("ptr addrspace(1)", "getelementptr i8, ptr addrspace(1) @global, i64 0"),
    space("ptr addrspace(3)", "getelementptr i8, ptr addrspace(3) @shared, i64 0"),
    space("ptr", "alloca [96 x i8], align 32"),
    Space { from_gpu: 90, ..space("ptr addrspace(7)", "addrspacecast ptr addrspace(3) @shared to ptr addrspace(7)") },
    Space { is_writable: false, ..space("ptr addrspace(4)", "getelementptr i8, ptr addrspace(4) @constant, i64 0") },
    Space { is_writable: false, ..space("ptr", "getelementptr i8, ptr %parameter, i64 0") },
    Space {
        is_writable: false,
        from_gpu: 70,
        ..space("ptr addrspace(101)", "addrspacecast ptr %parameter to ptr addrspace(101)")
    },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Manner {
    Plain,
    Unaligned,
    Volatile,
    Relaxed,
    Ordered,
    /// The loaded integer is sign-extended, which a load can do.
    Extended,
    /// The pointer is made generic, hidden from the optimiser, and cast back.
    Recast,
    /// The value goes through a call, and so through parameter space.
    Passed,
}

pub struct Access {
    name: String,
    space: &'static Space,
    ty: (&'static str, usize),
    manner: Manner,
    is_indexed: bool,
}

/// The bytes of the region at first. Read as floats they are no NaNs, and as integers they are negative.
fn contents() -> Vec<u8> {
    (0..REGION).map(|index| 0x81 + index as u8).collect()
}

pub fn accesses(gpu: u32) -> Vec<Access> {
    use Manner::*;
    let mut all = Vec::new();
    for (number, space) in SPACES.iter().enumerate().filter(|(_, space)| space.from_gpu <= gpu) {
        for (index, &ty) in TYPES.iter().enumerate() {
            let is_integer = index < INTEGERS;
            let applies = |manner: &Manner| match manner {
                Plain | Unaligned => true,
                Volatile => space.is_writable,
                Relaxed | Ordered => space.is_writable && is_integer && (ty.1 < 16 || gpu >= 90),
                Extended => is_integer && ty.1 < 8,
                Recast => index == 2 && space.pointer != "ptr",
                Passed => number == 1,
            };
            for manner in
                [Plain, Unaligned, Volatile, Relaxed, Ordered, Extended, Recast, Passed].into_iter().filter(applies)
            {
                let both_modes = matches!(manner, Plain | Relaxed);
                for is_indexed in [false, true].into_iter().filter(|&it| both_modes || it == (index % 2 == 0)) {
                    all.push(Access { name: format!("access{}", all.len()), space, ty, manner, is_indexed });
                }
            }
        }
    }
    all
}

pub fn module(accesses: &[Access]) -> Result<String> {
    let contents: String = contents().iter().map(|byte| format!("\\{byte:02x}")).collect();
    let mut ir = format!(
        r#"@constant = addrspace(4) externally_initialized constant [{REGION} x i8] c"{contents}", align 32
@global = addrspace(1) global [{REGION} x i8] zeroinitializer, align 32
@shared = internal addrspace(3) global [{REGION} x i8] undef, align 32
define internal void @copy(ptr %to, ptr %from) noinline {{
  call void @llvm.memcpy.p0.p0.i64(ptr align 32 %to, ptr align 32 %from, i64 {REGION}, i1 false)
  ret void
}}
"#
    );
    accesses.iter().try_for_each(|access| access.write(&mut ir))?;
    Ok(ir)
}

impl Access {
    fn offset(&self) -> usize {
        OFFSET + usize::from(self.manner == Manner::Unaligned)
    }

    fn write(&self, ir: &mut String) -> std::fmt::Result {
        let Self { name, space: Space { pointer, region, is_writable, .. }, ty: (ty, _), manner, .. } = self;
        let align = if *manner == Manner::Unaligned { 1 } else { 32 };
        let (kind, acquire, release) = match manner {
            Manner::Volatile => ("volatile", "", ""),
            Manner::Relaxed => ("atomic", "monotonic", "monotonic"),
            Manner::Ordered => ("atomic", "acquire", r#"syncscope("device") seq_cst"#),
            _ => ("", "", ""),
        };
        if *manner == Manner::Passed {
            writeln!(ir, "define {ty} @{name}.pass({ty} %value) noinline {{\n  ret {ty} %value\n}}")?;
        }
        let parameters = format!(
            "ptr %in, ptr %out, ptr %after, i64 %zero, ptr readonly byval([{REGION} x i8]) align 32 %parameter"
        );
        writeln!(ir, "define ptx_kernel void @{name}({parameters}) {{\n  %region = {region}")?;
        let cast = if *pointer == "ptr" { "bitcast" } else { "addrspacecast" };
        writeln!(ir, "  %generic = {cast} {pointer} %region to ptr")?;
        if *is_writable {
            writeln!(ir, "  call void @copy(ptr %generic, ptr %in)")?;
        }
        if *manner == Manner::Recast {
            writeln!(ir, r#"  %hidden = call ptr asm "mov.b64 $0, $1;", "=l,l"(ptr %generic)"#)?;
            writeln!(ir, "  %base = addrspacecast ptr %hidden to {pointer}")?;
        } else {
            writeln!(
                ir,
                "  %base = getelementptr i8, {pointer} %region, i64 {}",
                if self.is_indexed { "%zero" } else { "0" }
            )?;
        }
        writeln!(ir, "  %p = getelementptr i8, {pointer} %base, i64 {}", self.offset())?;
        writeln!(ir, "  %loaded = load {kind} {ty}, {pointer} %p {acquire}, align {align}")?;
        let (result, step) = match manner {
            Manner::Extended => ("i64", format!("sext {ty} %loaded to i64")),
            Manner::Passed => (*ty, format!("call {ty} @{name}.pass({ty} %loaded)")),
            _ => (*ty, format!("freeze {ty} %loaded")),
        };
        writeln!(ir, "  %result = {step}\n  store {result} %result, ptr %out, align 32")?;
        if *is_writable {
            writeln!(ir, "  %new = load {ty}, ptr %in, align 32")?;
            writeln!(ir, "  store {kind} {ty} %new, {pointer} %p {release}, align {align}")?;
            writeln!(ir, "  call void @copy(ptr %after, ptr %generic)")?;
        }
        writeln!(ir, "  ret void\n}}")
    }
}

impl Trial for Access {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn run(&self, program: &mut Program) -> Result<()> {
        let Self { name, space, ty: (ty, size), manner, is_indexed } = self;
        let label = format!("{name}, a {manner:?} access of {ty} at `{}`, indexed: {is_indexed}", space.region);
        let buffers = [contents(), vec![0; 32], vec![0; REGION]].map(Argument::Buffer);
        let mut arguments = [&buffers[..], &[vec![0; 8], contents()].map(Argument::Value)].concat();
        program.launch(name, Default::default(), &mut arguments).context(label.clone())?;

        let mut region = contents();
        let mut loaded = region[self.offset()..][..*size].to_vec();
        loaded.resize(if *manner == Manner::Extended { 8 } else { *size }, 0xff);
        loaded.resize(32, 0);
        ensure!(arguments[1].bytes() == loaded, "{label}: loads {:x?}", arguments[1].bytes());
        region.copy_within(..*size, self.offset());
        ensure!(!space.is_writable || arguments[2].bytes() == region, "{label}: leaves {:x?}", arguments[2].bytes());
        Ok(())
    }
}
