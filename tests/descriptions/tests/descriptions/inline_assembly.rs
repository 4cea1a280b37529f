//! An instruction in inline assembly gets the version that its own record needs, which `verify-defs` holds to ptxas.

use std::collections::{BTreeMap, HashMap};

use ptx_backend::{Compiler, Options, Source};
use ptx_description_tests::origin;
use tdgen::codegen::Backend;
use tdgen::codegen::view::{Instruction, OperandKind, Requirement};

/// Whether only its operands tell an instruction from an older one.
fn is_told_by_operands(instruction: &Instruction) -> bool {
    instruction.name.ends_with(".replace.elemtype") || instruction.operands.iter().any(|it| it.name == "sampler")
}

#[test]
fn inline_assembly_gets_the_version_of_the_same_instruction() {
    let records = tdgen::codegen::loader().include_dir(ptx_defs::ptx_folder()).load_file(ptx_defs::ptx_root()).unwrap();
    let backend = Backend::new(&records).unwrap();
    let gpus: Vec<_> = backend.processors().enumerate().skip_while(|(_, gpu)| gpu.name() != "sm_50").collect();
    let (mut compilers, mut faults, mut count) = (HashMap::new(), BTreeMap::new(), 0);
    for instruction in backend.instructions().filter(|it| !it.record.is_a("Cautious")) {
        for (text, needs) in forms(&instruction) {
            let version_on = |gpu: usize| needs.iter().try_fold(0, |least, it| Some(it.least_version(gpu)?.max(least)));
            let Some((gpu, needed)) = gpus.iter().find_map(|&(nth, gpu)| Some((gpu, version_on(nth)?))) else {
                continue;
            };
            let needed = needed.max(gpu.get("Version").unwrap());
            let compiler = compilers.entry(gpu.name()).or_insert_with(|| {
                let mut options = Options::new(gpu.name());
                options.opt_level = 0;
                Compiler::new(options).unwrap()
            });
            let ir = format!("define void @f() {{\ncall void asm sideeffect \"{text};\", \"\"()\nret void\n}}");
            let ptx = compiler.compile(Source::new("assembly.ll", &ir)).unwrap().ptx;
            let chosen: u8 = ptx.split_once(".version ").unwrap().1[..3].replace('.', "").parse().unwrap();
            if chosen != needed && !(chosen < needed && is_told_by_operands(&instruction)) {
                let fault = || format!("`{text}` needs {needed} on {}, and gets {chosen}", gpu.name());
                faults.entry(origin(instruction.record)).or_insert_with(fault);
            }
            count += 1;
        }
    }
    assert!(count > 3000);
    let faults: Vec<String> = faults.iter().map(|(place, fault)| format!("{place}: {fault}")).collect();
    assert!(faults.is_empty(), "inline_assembly.td disagrees with these records:\n{}", faults.join("\n"));
}

/// The text with the first spelling of each modifier, and with each other spelling that a constant chooses.
fn forms<'t>(instruction: &Instruction<'t>) -> Vec<(String, Vec<Requirement<'t>>)> {
    let spellings = |operand: usize| match &instruction.operands[operand].kind {
        OperandKind::Choice(all) => all.iter().flatten().copied().collect(),
        OperandKind::Modifier(all) => all.iter().flatten().copied().take(1).collect(),
        _ => Vec::new(),
    };
    let operands = 0..instruction.operands.len();
    let changes = operands.clone().flat_map(|operand| (1..spellings(operand).len()).map(move |nth| (operand, nth)));
    let form = |(changed, nth): (usize, usize)| {
        let chosen = |operand: usize| spellings(operand).get(if operand == changed { nth } else { 0 }).copied();
        let text = instruction.print(|operand, _| chosen(operand).map_or("0", |it| it.0).to_owned());
        let needs = operands.clone().filter_map(|operand| Some(chosen(operand)?.1));
        (text, needs.chain([instruction.requirement]).collect())
    };
    [(0, 0)].into_iter().chain(changes).map(form).collect()
}
