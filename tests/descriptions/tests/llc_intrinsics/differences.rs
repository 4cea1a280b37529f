//! Where we differ from llc on purpose, and why. Intrinsics are chosen by the words of their names: `fma.ftz` is any
//! that starts with `llvm.nvvm.fma` and has the word `ftz`.

/// Intrinsics that are not compared, with the reason.
pub const NOT_COMPARED: &[(&[&str], &str)] = &[
    (&["bf2h", "lg2.d", "fma.sat.bf16", "fma.sat.bf16x2"], "ptxas has no such instruction"),
    (
        &["fma.ftz.bf16", "fma.ftz.bf16x2", "fmin.ftz.bf16", "fmin.ftz.bf16x2", "fmax.ftz.bf16", "fmax.ftz.bf16x2"],
        "ptxas does not flush bfloats",
    ),
    (
        &["sust.p.i8", "sust.p.v2i8", "sust.p.v4i8", "sust.p.i16", "sust.p.v2i16", "sust.p.v4i16"],
        "ptxas has formatted stores only of 32 bits",
    ),
    (&["wmma.f16.satfinite", "wmma.f32.satfinite"], "the version that is compared has dropped them"),
    (&["reflect", "texsurf"], "the argument must be a global variable, as it is in the file tests"),
    (&["internal"], "llc makes it for itself"),
];

/// Intrinsics for which we allow the optimiser more than LLVM does.
pub const FEWER_EFFECTS: &[(&[&str], &str)] = &[(&["mbarrier.pending.count"], "it only decodes its argument")];

const UNMASKED_VOTES: &[&str] = &["vote.all", "vote.any", "vote.uni", "vote.ballot"];

/// For these intrinsics, the first text in our steps means what the second does in llc's.
const SPELLINGS: &[(&[&str], &str, &str)] = &[
    // llc leaves out the space, and a modifier that ptxas requires.
    (&["atomic"], ".global", ""),
    (&["atomic"], ".shared", ""),
    (&["atomic.add"], ".noftz", ""),
    // We test the argument and reduce in one register.
    (&["barrier0.and", "barrier0.or"], " a0, 0, a0; r0 = a0", " t0, 0, a0; r0 = t0"),
    // llc gives the unused half a register.
    (&["d2i.lo"], "{t0, _}", "{t0, t1}"),
    (&["d2i.hi"], "{_, t0}, a0; r0 = t0", "{t0, t1}, a0; r0 = t1"),
    // llc writes votes with no mask, which PTX has dropped.
    (UNMASKED_VOTES, "activemask.b32 t0; ", ""),
    (UNMASKED_VOTES, ".sync", ""),
    (UNMASKED_VOTES, " t1, a0, t0; r0 = t1", " t0, a0; r0 = t0"),
];

/// Names that llc no longer knows, and the start of those that took their place.
const RENAMED: &[(&str, &str)] = &[
    ("llvm.ptx.read.", "llvm.nvvm.read.ptx.sreg."),
    ("llvm.ptx.bar.sync", "llvm.nvvm.bar.sync"),
    ("llvm.cuda.syncthreads", "llvm.nvvm.barrier0"),
];

pub fn with_names_of_today(ir: &str) -> String {
    RENAMED.iter().fold(ir.to_owned(), |ir, (old, new)| ir.replace(old, new))
}

fn names(patterns: &[&str], intrinsic: &str) -> bool {
    let words: Vec<&str> = intrinsic.trim_start_matches("llvm.nvvm.").split('.').collect();
    let fits = |pattern: &&str| {
        pattern.split('.').next() == Some(words[0]) && pattern.split('.').all(|word| words.contains(&word))
    };
    patterns.iter().any(fits)
}

pub fn lists(table: &[(&[&str], &str)], intrinsic: &str) -> bool {
    table.iter().any(|(patterns, _)| names(patterns, intrinsic))
}

pub fn agree(intrinsic: &str, ours: &str, theirs: &str) -> bool {
    let spellings = SPELLINGS.iter().filter(|(patterns, ..)| names(patterns, intrinsic));
    ours == theirs || spellings.fold(ours.to_owned(), |text, (_, from, to)| text.replace(from, to)) == theirs
}
