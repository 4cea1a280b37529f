//! Holds the descriptions to llc 22: a call of each intrinsic in LLVM's own table must become the same instruction, with
//! the same modifiers and the same operands, and no record may allow the optimiser more than that table does.
//!
//! Every record must be reached, under each of its names. What llc lacks is held to `manual.txt` instead.

mod differences;
mod manual;
mod meaning;
mod table;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use manual::Entry;
use meaning::Meaning;
use ptx_backend::{Compiler, Options, Source};
use ptx_description_tests::{origin, was_chosen};
use rayon::prelude::*;
use table::Call;
use tdgen::codegen::Backend;
use tdgen::codegen::view::{Instruction, Rule};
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
/// Our records, by each of their names.
static RECORDS: LazyLock<HashMap<String, Vec<Record>>> = LazyLock::new(|| {
    let mut records: HashMap<String, Vec<Record>> = HashMap::new();
    for record in OURS.derived_from("NamedIntrinsic").chain(OURS.derived_from("Accumulates")) {
        let older = record.get::<Vec<&str>>("OtherNames").unwrap_or_default().into_iter().map(String::from);
        older.chain([table::name(record)]).for_each(|name| records.entry(name).or_default().push(record));
    }
    records
});

fn intrinsics() -> impl Iterator<Item = Record<'static>> {
    THEIRS.derived_from("Intrinsic").filter(|it| it.name().starts_with("int_nvvm_"))
}

fn rules_by_name<'t>(backend: &'t Backend) -> HashMap<&'t str, Vec<Rule<'t>>> {
    let mut rules: HashMap<&str, Vec<Rule>> = HashMap::new();
    backend.rules().for_each(|rule| rules.entry(rule.intrinsic.unwrap_or_default()).or_default().push(rule));
    rules
}

fn is_wanted(intrinsic: &str) -> bool {
    static ONLY: LazyLock<String> = LazyLock::new(|| std::env::var("ONLY").unwrap_or_default());
    ONLY.split(',').any(|part| intrinsic.contains(part))
}

/// What has been held to llc or to the manual.
#[derive(Default)]
struct Comparison {
    /// The first of each intrinsic.
    faults: BTreeMap<String, String>,
    /// The lines of our PTX, by the name that was called.
    lines: HashMap<String, BTreeSet<String>>,
    calls: usize,
}

impl Comparison {
    fn note(&mut self, call: &Call, ours: Meaning, difference: Option<String>) {
        self.calls += 1;
        self.lines.entry(call.intrinsic.clone()).or_default().extend(ours.lines);
        if let Some(difference) = difference {
            self.fail(&call.intrinsic, format!("{call} {difference}\n    selects: {:?}", ours.records));
        }
    }

    fn fail(&mut self, intrinsic: &str, fault: String) {
        self.faults.entry(intrinsic.to_owned()).or_insert_with(|| format!("{}: {fault}", places(intrinsic)));
    }

    /// Gives back the calls that no GPU takes with both compilers.
    fn with_llc(&mut self, mut pending: Vec<Call>) -> Vec<Call> {
        for gpu in GPUS {
            let outcomes: Vec<_> = pending.par_chunks(CALLS_AT_ONCE).flat_map(|calls| with_both(gpu, calls)).collect();
            for (call, outcome) in std::mem::take(&mut pending).into_iter().zip(outcomes) {
                let Some([ours, theirs]) = outcome else {
                    pending.push(call);
                    continue;
                };
                let [here, there] = [&ours, &theirs].map(|it| it.steps.join("; "));
                let differs = !differences::agree(&call.intrinsic, &here, &there);
                self.note(&call, ours, differs.then(|| format!("on {gpu}\n    ours: {here}\n    llc:  {there}")));
            }
        }
        pending
    }

    fn with_the_manual(&mut self) {
        let entries: Vec<Entry> = manual::entries().into_iter().filter(|it| is_wanted(&it.call.intrinsic)).collect();
        for entries in entries.chunk_by(|a, b| a.gpu == b.gpu) {
            let calls: Vec<Call> = entries.iter().map(|entry| entry.call.clone()).collect();
            let mut meanings = with_ours(Options::new(entries[0].gpu), &calls);
            for (number, Entry { call, steps, freedom: stated, .. }) in entries.iter().enumerate() {
                let Some(ours) = meanings.remove(&number) else {
                    self.fail(&call.intrinsic, format!("{call} does not compile"));
                    continue;
                };
                let here = ours.with_named_results();
                self.note(call, ours, (here != *steps).then(|| format!("\n    ours:   {here}\n    manual: {steps}")));
                let mut records = RECORDS.get(&call.intrinsic).into_iter().flatten();
                if let Some(&record) = records.find(|it| it.is_a("NamedIntrinsic") && freedom(**it) != *stated) {
                    self.fail(&call.intrinsic, format!("it {}, and by the manual it {stated}", freedom(record)));
                }
            }
        }
    }

    fn has_seen(&self, name: &str, rule: &Rule, instruction: &Instruction) -> bool {
        self.lines.get(name).is_some_and(|lines| lines.iter().any(|line| was_chosen(line, rule, instruction)))
    }

    fn conclude(self) {
        let faults: Vec<String> = self.faults.into_values().collect();
        assert!(faults.is_empty(), "{} disagreements:\n{}", faults.len(), faults.join("\n"));
        assert!(self.calls > 0, "no intrinsic has a word of `ONLY` in its name");
        println!("{} calls of {} intrinsics agree", self.calls, self.lines.len());
    }
}

#[test]
fn what_llc_lacks_becomes_what_the_manual_says() {
    let mut comparison = Comparison::default();
    comparison.with_the_manual();
    comparison.conclude();
}

#[test]
#[ignore = "needs LLVM 22; `cargo xtask conformance` runs it"]
fn each_intrinsic_becomes_what_it_does_in_llc() {
    let backend = Backend::new(&OURS).unwrap();
    let (rules, instructions) = (rules_by_name(&backend), backend.instructions().collect::<Vec<_>>());
    let calls_of = |intrinsic: Record| {
        let rules = rules.get(table::name(intrinsic).as_str()).map_or(&[][..], Vec::as_slice);
        table::calls(intrinsic, |index, count| constants(rules, index, count))
    };
    let is_compared = |name: String| is_wanted(&name) && !differences::lists(differences::NOT_COMPARED, &name);
    let calls: Vec<Call> = intrinsics().filter(|&it| is_compared(table::name(it))).flat_map(calls_of).collect();
    let counts: HashMap<String, usize> = calls.iter().map(|it| (it.intrinsic.clone(), it.arguments.len())).collect();
    let mut comparison = Comparison::default();
    for call in comparison.with_llc(calls) {
        if !comparison.lines.contains_key(&call.intrinsic) {
            comparison.fail(&call.intrinsic, "no call compiles with both".to_owned());
        }
    }
    comparison.with_the_manual();

    // What is left are older names and older lists of arguments, which llc upgrades.
    let mut left = Vec::new();
    for (&name, rule) in rules.iter().flat_map(|(name, rules)| rules.iter().map(move |rule| (name, rule))) {
        let older = rule.record.get::<Vec<&str>>("OtherNames").unwrap_or_default();
        let is_shorter = counts.get(name).is_some_and(|&count| rule.arguments.len() < count);
        let is_left = |it: &&str| is_shorter || !comparison.has_seen(it, rule, &instructions[rule.instruction]);
        let names = older.into_iter().chain([name]).filter(|it| !it.is_empty() && is_compared(it.to_string()));
        left.extend(names.filter(is_left).map(|name| (name, rule)));
    }
    let refused = comparison.with_llc(left.iter().flat_map(|&(name, rule)| table::calls_of_rule(name, rule)).collect());
    for (name, rule) in left {
        if !comparison.has_seen(name, rule, &instructions[rule.instruction]) {
            let call = refused.iter().find(|call| call.intrinsic == name).map_or(name.to_owned(), Call::to_string);
            comparison.fail(name, format!("llc does not compile {call}, and manual.txt lacks it"));
        }
    }
    for record in OURS.derived_from("Accumulates") {
        let name = table::name(record);
        if is_wanted(&name) && !comparison.lines.contains_key(&name) {
            comparison.fail(&name, "manual.txt lacks it".to_owned());
        }
    }
    comparison.conclude();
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
            faults.insert(format!("{}: it {here}, and in LLVM it {there}", places(&table::name(ours))));
        }
        let is_on_result = |it: &Record| it.is_a("Range") && it.get("ArgNo").ok() == Some(0i64);
        let bound = table::properties(llvm).into_iter().find(is_on_result).map(|it| it.get::<i64>("Upper").unwrap());
        let least = table::properties(llvm).into_iter().find(is_on_result).map(|it| it.get::<i64>("Lower").unwrap());
        if ours.get("IsPositive").unwrap() && least.is_none_or(|least| least < 1) {
            faults.insert(format!("{}: its result is positive, and in LLVM it is not", places(&table::name(ours))));
        }
        let bits: i64 = ours.get("ResultBits").unwrap();
        if bits < 64 && bound.is_none_or(|bound| i128::from(bound) > 1 << bits) {
            faults.insert(format!("{}: its result has {bits} bits, and in LLVM more", places(&table::name(ours))));
        }
    }
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults).join("\n"));
}

/// LLVM's table lets some of these move, though the manual has the threads of a warp execute them together.
#[test]
fn what_threads_execute_together_stays_in_place() {
    let is_collective = |record: &Record| {
        let assembly: &str = record.get("AsmString").unwrap();
        [".sync", ".aligned", "SyncAligned", "activemask", "vote", "shfl"].iter().any(|word| assembly.contains(word))
    };
    let collective: Vec<Record> = OURS.derived_from("IntrinsicInstruction").filter(is_collective).collect();
    assert!(collective.len() > 500);
    let free = collective.into_iter().filter(|&it| ["is pure", "only reads"].contains(&freedom(it)));
    let free: BTreeSet<String> = free.map(origin).collect();
    assert!(free.is_empty(), "the optimiser could move these: {free:?}");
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

/// A name, and the lines of the records that have it.
fn places(name: &str) -> String {
    let lines: BTreeSet<String> = RECORDS.get(name).into_iter().flatten().map(|&record| origin(record)).collect();
    format!("{name} {}", Vec::from_iter(lines).join(", "))
}

/// For each call, our meaning and llc's, if both compile it.
fn with_both(gpu: &str, calls: &[Call]) -> Vec<Option<[Meaning; 2]>> {
    let mut options = Options::new(gpu);
    options.ptx_version = Some(VERSION);
    let mut ours = with_ours(options, calls);
    let numbers: Vec<usize> = ours.keys().copied().collect();
    let mut theirs = meanings(calls, &numbers, &mut |ir| llc(gpu, &differences::with_names_of_today(ir)));
    (0..calls.len()).map(|number| Some([ours.remove(&number)?, theirs.remove(&number)?])).collect()
}

fn with_ours(mut options: Options, calls: &[Call]) -> BTreeMap<usize, Meaning> {
    options.explain = true;
    let mut compiler = Compiler::new(options).unwrap();
    let numbers: Vec<usize> = (0..calls.len()).collect();
    meanings(calls, &numbers, &mut |ir| compiler.compile(Source::new("calls.ll", ir)).ok().map(|output| output.ptx))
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
