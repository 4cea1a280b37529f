//! Every rule of every intrinsic is reached: a call that is made from the rule selects that very record.

use ptx_backend::builder::ssa::{Space, Type};
use ptx_backend::builder::{Intrinsic, Module};
use ptx_backend::{Compiler, Options};
use ptx_description_tests::calls::{by_least_gpu, callers, ir_type, operand};
use ptx_description_tests::{origin, was_chosen};
use tdgen::codegen::Backend;
use tdgen::codegen::view::{Instruction, Rule};

#[test]
fn each_rule_is_selected_on_its_least_gpu() {
    let loader = tdgen::codegen::loader().include_dir(ptx_defs::ptx_folder()).then_file_named_by("PTX_DEFS_EXTRA");
    let records = loader.load_file(ptx_defs::ptx_root()).unwrap();
    let backend = Backend::new(&records).unwrap();
    let instructions: Vec<Instruction> = backend.instructions().collect();
    let by_gpu = by_least_gpu(&backend, backend.rules().filter(|rule| rule.intrinsic.is_some()));
    assert!(by_gpu.values().map(Vec::len).sum::<usize>() > 2000);
    for (gpu, rules) in by_gpu {
        let mut options = Options::new(gpu);
        (options.opt_level, options.explain) = (0, true);
        let ir = callers(&rules, &instructions);
        let ptx = ptx_backend::compile(&ir, &options).unwrap_or_else(|error| panic!("for {gpu}: {error}")).ptx;
        call_from_the_builder(gpu, &rules, &instructions);
        let functions: Vec<&str> = ptx.split(".visible .func").skip(1).collect();
        assert_eq!(functions.len(), rules.len());
        for (rule, function) in rules.iter().zip(functions) {
            let is_chosen = function.lines().any(|line| was_chosen(line, rule, &instructions[rule.instruction]));
            assert!(is_chosen, "{} is not selected in{function}", origin(rule.record));
        }
    }
}

/// The builder checks calls against a table of its own, which must allow whatever can be selected.
fn call_from_the_builder(gpu: &str, rules: &[Rule], instructions: &[Instruction]) {
    let mut module = Module::new();
    module.define_kernel("calls", &[], |f| {
        for rule in rules {
            let operands = rule.arguments.iter().map(|it| operand(it, &instructions[rule.instruction]));
            let argument = |(ty, constant): (String, Option<String>)| match constant.and_then(|it| it.parse().ok()) {
                Some(number) => f.int(builder_type(&ty), number),
                None => f.undefined(builder_type(&ty)),
            };
            let arguments: Vec<_> = operands.map(argument).collect();
            let results: Vec<Type> = rule.results.iter().map(|types| builder_type(ir_type(types[0]))).collect();
            f.intrinsic(Intrinsic::named(rule.intrinsic.unwrap().to_owned().leak()), &arguments, &results);
        }
        f.return_(None);
    });
    let outcome = Compiler::new(Options::new(gpu)).unwrap().compile_module(module, &[]);
    outcome.unwrap_or_else(|error| panic!("for {gpu}: {error}"));
}

pub fn builder_type(ty: &str) -> Type {
    match ty {
        "half" => Type::F16,
        "bfloat" => Type::BF16,
        "float" => Type::F32,
        "double" => Type::F64,
        "ptr addrspace(0)" => Type::PTR,
        "ptr addrspace(1)" => Type::pointer(Space::Global),
        "ptr addrspace(3)" => Type::pointer(Space::Shared),
        "ptr addrspace(4)" => Type::pointer(Space::Constant),
        "ptr addrspace(5)" => Type::pointer(Space::Local),
        "ptr addrspace(7)" => Type::pointer(Space::Cluster),
        "ptr addrspace(101)" => Type::pointer(Space::Parameter),
        _ if let Some(lane) = ty.strip_prefix("<2 x ") => builder_type(lane.trim_end_matches('>')).vector(2),
        integer => Type::int(integer[1..].parse().unwrap()),
    }
}
