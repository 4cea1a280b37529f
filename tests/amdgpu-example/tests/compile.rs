use amdgpu_example::{Function, Kind, Node, ValueType, compile, samples};

#[test]
fn the_samples_give_the_expected_assembly() {
    let assembly: String = samples::all().iter().map(|function| compile(function).unwrap() + "\n").collect();
    assert_eq!(assembly, include_str!("samples.s"));
}

#[test]
fn a_shader_without_results_ends_the_program_and_writes_nothing_back() {
    let mut f = Function::new("idle", Kind::Shader);
    f.ret(&[]);
    assert_eq!(compile(&f).unwrap(), "idle:\n\ts_endpgm\n");
}

#[test]
fn a_divergent_branch_is_refused() {
    let mut f = Function::new("split", Kind::Kernel);
    let (i, next) = (f.divergent_argument(ValueType::I32), f.block());
    let condition = f.binary(Node::Seteq, i, i);
    f.branch_if(condition, next, next);
    assert_eq!(compile(&f).unwrap_err(), "cannot select BRCOND");
}

#[test]
fn a_block_must_end() {
    assert_eq!(
        compile(&Function::new("open", Kind::Kernel)).unwrap_err(),
        "block 0 does not end in one jump or return"
    );
}
