//! Holds the descriptions to llc 22: a call of each intrinsic in LLVM's own table must become the same instruction, with
//! the same modifiers and the same operands, and no record may allow the optimiser more than that table does.

mod differences;
mod meaning;
mod table;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use meaning::Meaning;
use ptx_backend::{Compiler, Options, Source};
use rayon::prelude::*;
use table::Call;
use tdgen::codegen::Backend;
use tdgen::codegen::view::Rule;
use tdgen::{Record, Records};

/// A call is compared on the first of these for which both compile it.
const GPUS: [&str; 5] = ["sm_100a", "sm_120a", "sm_103a", "sm_90a", "sm_60"];
const VERSION: u8 = 90;
/// llc stops at the first call that it cannot select, and then gets each half of these again.
const CALLS_AT_ONCE: usize = 128;

static LLVM_BIN: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::var_os("LLVM_BIN").unwrap_or("/usr/lib/llvm-22/bin".into()).into());
static THEIRS: LazyLock<Records> = LazyLock::new(|| table::load(&LLVM_BIN.join("../include")));
static OURS: LazyLock<Records> = LazyLock::new(|| {
    tdgen::codegen::loader().include_dir(ptx_defs::ptx_folder()).load_file(ptx_defs::ptx_root()).unwrap()
});

fn intrinsics() -> impl Iterator<Item = Record<'static>> {
    THEIRS.derived_from("Intrinsic").filter(|it| it.name().starts_with("int_nvvm_"))
}

#[test]
#[ignore = "needs LLVM 22; `cargo xtask conformance` runs it"]
fn each_intrinsic_becomes_what_it_does_in_llc() {
    let backend = Backend::new(&OURS).unwrap();
    let mut rules: HashMap<&str, Vec<Rule>> = HashMap::new();
    backend.rules().for_each(|rule| rules.entry(rule.intrinsic.unwrap_or_default()).or_default().push(rule));
    let calls_of = |intrinsic: Record| {
        let rules = rules.get(table::name(intrinsic).as_str()).map_or(&[][..], Vec::as_slice);
        table::calls(intrinsic, |index, count| constants(rules, index, count))
    };
    let only = std::env::var("ONLY").unwrap_or_default();
    let is_wanted = |name: String| {
        only.split(',').any(|part| name.contains(part)) && !differences::lists(differences::NOT_COMPARED, &name)
    };
    let mut pending: Vec<Call> = intrinsics().filter(|&it| is_wanted(table::name(it))).flat_map(calls_of).collect();
    let (mut faults, mut compared, mut count) = (BTreeMap::new(), BTreeSet::new(), 0);
    for gpu in GPUS {
        let outcomes: Vec<_> = pending.par_chunks(CALLS_AT_ONCE).flat_map(|calls| with_both(gpu, calls)).collect();
        for (call, outcome) in std::mem::take(&mut pending).into_iter().zip(outcomes) {
            let Some([ours, theirs]) = outcome else {
                pending.push(call);
                continue;
            };
            count += 1;
            let [here, there] = [&ours, &theirs].map(|it| it.steps.join("; "));
            if !differences::agree(&call.intrinsic, &here, &there) {
                let records = Vec::from_iter(ours.records).join(", ");
                let fault = format!("{records}: {call} on {gpu}\n    ours: {here}\n    llc:  {there}");
                faults.entry(call.intrinsic.clone()).or_insert(fault);
            }
            compared.insert(call.intrinsic);
        }
    }

    for call in pending.into_iter().filter(|call| !compared.contains(&call.intrinsic)) {
        let fault = format!("{}: no call compiles with both", origin(&rules, &call.intrinsic));
        faults.insert(call.intrinsic, fault);
    }
    let faults: Vec<String> = faults.into_values().collect();
    assert!(faults.is_empty(), "{} disagreements with llc:\n{}", faults.len(), faults.join("\n"));
    assert!(count > 0, "no intrinsic has `{only}` in its name");
    println!("{count} calls of {} intrinsics agree with llc", compared.len());
}

#[test]
#[ignore = "needs LLVM 22; `cargo xtask conformance` runs it"]
fn no_record_claims_fewer_effects_than_llvm_declares() {
    let theirs: HashMap<String, Record> = intrinsics().map(|it| (table::name(it), it)).collect();
    let mut faults = BTreeSet::new();
    for ours in OURS.derived_from("NamedIntrinsic") {
        let Some(&llvm) = theirs.get(&table::name(ours)) else { continue };
        let (here, there) = (freedom(ours), freedom(llvm));
        let is_safe = here == there || here == "has effects" || there == "is pure";
        if !is_safe && !differences::lists(differences::FEWER_EFFECTS, &table::name(ours)) {
            faults.insert(format!("{}: it {here}, and in LLVM it {there}", place(ours, &table::name(ours))));
        }
    }
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults).join("\n"));
}

/// What the optimiser may assume. Both tables use the same words for it.
fn freedom(intrinsic: Record) -> &'static str {
    let has = |name: &str| table::properties(intrinsic).iter().any(|it| it.name() == name);
    let stays = has("IntrConvergent") || has("IntrHasSideEffects");
    match () {
        () if has("IntrNoMem") && !stays => "is pure",
        () if has("IntrNoMem") || has("IntrInaccessibleMemOnly") => "stays in place but touches no memory",
        () if has("IntrReadMem") && !stays => "only reads",
        () => "has effects",
    }
}

/// Where LLVM's table gives no range, the ends of those that our records take.
fn constants(rules: &[Rule], index: usize, count: usize) -> Option<Vec<i64>> {
    let ranges =
        rules.iter().filter(|rule| rule.arguments.len() == count).map(|it| it.arguments[index].constant.clone());
    let ranges: Vec<_> = ranges.collect::<Option<_>>()?;
    let values = ranges.into_iter().flat_map(|range| {
        let (least, greatest) = (*range.start().max(&0), *range.end().min(&256));
        (least..=greatest).take(16).chain([greatest])
    });
    Some(Vec::from_iter(BTreeSet::from_iter(values))).filter(|values| !values.is_empty())
}

fn origin(rules: &HashMap<&str, Vec<Rule>>, name: &str) -> String {
    rules.get(name).map_or(name.to_owned(), |rules| place(rules[0].record, name))
}

fn place(record: Record, name: &str) -> String {
    let position = record.records().position(record.span());
    format!("{name} {}:{}", position.file.file_name().unwrap().display(), position.line)
}

/// For each call, our meaning and llc's, if both compile it.
fn with_both(gpu: &str, calls: &[Call]) -> Vec<Option<[Meaning; 2]>> {
    let mut options = Options::new(gpu);
    (options.explain, options.ptx_version) = (true, Some(VERSION));
    let mut compiler = Compiler::new(options).unwrap();
    let numbers: Vec<usize> = (0..calls.len()).collect();
    let mut ours = meanings(calls, &numbers, &mut |ir| {
        compiler.compile(Source::new("calls.ll", ir)).ok().map(|output| output.ptx)
    });
    let numbers: Vec<usize> = ours.keys().copied().collect();
    let mut theirs = meanings(calls, &numbers, &mut |ir| llc(gpu, ir));
    (0..calls.len()).map(|number| Some([ours.remove(&number)?, theirs.remove(&number)?])).collect()
}

/// Those of the numbered calls that a compiler takes.
fn meanings(
    calls: &[Call],
    numbers: &[usize],
    compile: &mut dyn FnMut(&str) -> Option<String>,
) -> BTreeMap<usize, Meaning> {
    if numbers.is_empty() {
        return BTreeMap::new();
    }
    let ir: String = numbers.iter().map(|&number| calls[number].function(number)).collect();
    match compile(&format!("target triple = \"nvptx64-nvidia-cuda\"\n{ir}")) {
        Some(ptx) => {
            let functions = ptx.split(".visible .func call").skip(1);
            functions.map(|text| (text.split_once('(').unwrap().0.parse().unwrap(), Meaning::of(text))).collect()
        }
        None if numbers.len() == 1 => BTreeMap::new(),
        None => numbers.chunks(numbers.len().div_ceil(2)).flat_map(|half| meanings(calls, half, compile)).collect(),
    }
}

fn llc(gpu: &str, ir: &str) -> Option<String> {
    let mut command = Command::new(LLVM_BIN.join("llc"));
    command.args(["--disable-symbolication", &format!("-mcpu={gpu}"), &format!("-mattr=+ptx{VERSION}")]);
    let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let mut child = child.unwrap_or_else(|error| panic!("{command:?}: {error}; LLVM_BIN may name LLVM 22's tools"));
    child.stdin.take().unwrap().write_all(ir.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
}
