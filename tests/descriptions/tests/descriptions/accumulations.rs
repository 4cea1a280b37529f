//! The `Accumulates` records are no instructions of the selector, so `verify-defs` does not see them. ptxas does here.

use std::collections::{BTreeMap, HashSet};

use ptx_backend::builder::ssa::{Builder, Value};
use ptx_backend::builder::{Intrinsic, Module};
use ptx_backend::{Compiler, Options};
use ptx_description_tests::calls::ir_type;
use tdgen::codegen::Backend;
use tdgen::{Dag, Record};

use crate::intrinsics::builder_type;

#[test]
fn ptxas_takes_each_form_at_its_least_version() {
    let loader = tdgen::codegen::loader().include_dir(ptx_defs::ptx_folder()).then_file_named_by("PTX_DEFS_EXTRA");
    let records = loader.load_file(ptx_defs::ptx_root()).unwrap();
    let backend = Backend::new(&records).unwrap();
    let mut by_target: BTreeMap<(&str, u8), Vec<Record>> = BTreeMap::new();
    for (record, needs) in backend.named_requirements().filter(|(record, _)| record.is_a("Accumulates")) {
        let target =
            backend.processors().enumerate().find_map(|(nth, gpu)| Some((gpu.name(), needs.least_version(nth)?)));
        by_target.entry(target.unwrap()).or_default().push(record);
    }
    assert!(by_target.values().map(Vec::len).sum::<usize>() > 80);
    let mut known_runs = HashSet::new();
    for ((gpu, version), forms) in by_target {
        let mut module = Module::new();
        for (number, &record) in forms.iter().enumerate() {
            let run: Record = record.get("Run").unwrap();
            let all: Vec<usize> = run.get("Sizes").unwrap();
            let sizes = if known_runs.insert(run) { all } else { vec![all[0], all[all.len() - 1]] };
            module.define_kernel(&format!("form{number}"), &[], |f| {
                sizes.iter().enumerate().for_each(|(nth, &size)| call(f, record, size, nth % 2 == 1));
                f.return_(None);
            });
        }
        let ptx = Compiler::new(Options::new(gpu)).unwrap().compile_module(module, &[]).unwrap().ptx;
        let places = || HashSet::<String>::from_iter(forms.iter().map(|&it| ptx_description_tests::origin(it)));
        ptx_harness::assemble(&ptx).unwrap_or_else(|error| panic!("one of {:?}: {error}", places()));
        assert!(ptx.contains(&format!(".version {}.{}", version / 10, version % 10)), "one of {:?}", places());
    }
}

/// With the least of each constant, or the greatest.
fn call(f: &mut Builder, record: Record, size: usize, is_greatest: bool) {
    let type_in = |operand: Record, field: &str| builder_type(ir_type(operand.get(field).unwrap()));
    let run: Record = record.get("Run").unwrap();
    let results = vec![type_in(run.get("Element").unwrap(), "VT"); size / run.get::<usize>("Step").unwrap()];
    let mut arguments: Vec<Value> = results.iter().map(|&ty| f.undefined(ty)).collect();
    for (input, _) in record.get::<Dag>("InOperandList").unwrap().args() {
        let tdgen::Value::Record(input) = input else { panic!("the build has checked the inputs") };
        match input.get::<i64>(if is_greatest { "Greatest" } else { "Least" }) {
            Ok(constant) => arguments.push(f.int(type_in(input, "Type"), constant.into())),
            Err(_) => {
                let ty = type_in(input.get("Element").unwrap_or(input), "VT");
                arguments.extend((0..input.get("Count").unwrap_or(1usize)).map(|_| f.undefined(ty)));
            }
        }
    }
    let name: &str = record.get("LLVMName").unwrap();
    f.intrinsic(Intrinsic::named(name.to_owned().leak()), &arguments, &results);
}
