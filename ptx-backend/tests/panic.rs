//! No input is known to make ptxc panic, so this installs its hook in a process of its own.

#[path = "../src/bin/ptxc/panic.rs"]
mod panic;

use std::process::Command;

use ptx_ir::fault::Pos;

const IN_CHILD: &str = "PTXC_TEST_PANICS";

#[test]
fn a_panic_names_the_function_and_asks_for_a_report() {
    if std::env::var_os(IN_CHILD).is_some() {
        let module = ptx_llvm::module(b"define void @culprit() { ret void }", Pos(0)).unwrap();
        assert_eq!(ptx_backend::function_in_progress(), None);
        panic::install_hook();
        let _working = ptx_ir::progress::enter(&module, module.functions[0].symbol);
        panic!("on purpose");
    }
    let child = Command::new(std::env::current_exe().unwrap()).arg("--nocapture").env(IN_CHILD, "1").output().unwrap();
    let report = String::from_utf8_lossy(&child.stderr);
    assert_eq!(child.status.code(), Some(101));
    for part in ["on purpose", "while compiling `@culprit`", "Please report it"] {
        assert!(report.contains(part), "{report}");
    }
}
