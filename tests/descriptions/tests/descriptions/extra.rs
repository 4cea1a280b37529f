//! A user's file, read after the descriptions.

use std::fs;
use std::path::Path;

use tdgen::codegen::Backend;
use tdgen::{Error, Records};

fn with_extra(name: &str, text: &str) -> (Records, Vec<Error>) {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, text).unwrap();
    let loader = tdgen::codegen::loader().include_dir(ptx_defs::ptx_folder());
    loader.then_file(path).load_file_past_errors(ptx_defs::ptx_root()).unwrap()
}

#[test]
fn a_new_gpu_has_the_instructions_of_those_before_it() {
    let text = "\u{feff}def : KnownVersion<96>;\r
        def sm_108a : GPU<108, \"a\", 96>;\r
        def sm_130 : GPU<130, \"\", 96>;\r
        def : Command<\"new\", \"new\", [SM<125, 96>]>;\r
        def : Command<\"old\", \"old\", [Before<125>]>; // No line end follows.";
    let (records, errors) = with_extra("gpus.td", text);
    assert_eq!(errors, []);
    let backend = Backend::new(&records).unwrap();
    let has = |gpu: &str, intrinsic: &str| {
        let gpu = backend.processors().position(|it| it.name() == gpu).unwrap();
        let instruction = backend.instructions().find(|it| it.name.strip_prefix("llvm.nvvm.") == Some(intrinsic));
        instruction.unwrap().requirement.least_version(gpu).is_some()
    };
    let intrinsics = ["elect.sync", "tcgen05.wait.ld", "wgmma.fence.sync.aligned", "new", "old"];
    assert_eq!(intrinsics.map(|it| has("sm_130", it)), [true, false, false, true, false]);
    assert_eq!(intrinsics.map(|it| has("sm_108a", it)), [true, true, false, false, true]);
}

#[test]
fn mistakes_are_reported_in_the_users_file() {
    let text = r#"def : Command<"a", "a", [PTX<79>]>;
        def : Pure<"b", (outs), (ins), "b">;
        def : Comand<"c", "c">;
        def int_d : Intrinsic<[], []>;
        def : Pat<(int_d), (TRAP)>> ;
        def : Computes<"e", "e", U32, [U23]>;"#;
    let (records, mut mistakes) = with_extra("mistakes.td", text);
    mistakes.extend(Backend::mistakes(&records));
    let places = mistakes.iter().map(|it| it.position().unwrap());
    assert!(places.clone().all(|it| it.file.ends_with("mistakes.td")));
    assert_eq!(places.map(|it| it.line).collect::<Vec<_>>(), [3, 5, 6, 1, 2]);
}
