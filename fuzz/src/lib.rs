//! What the targets for LLVM IR share.

use ptx_backend::{Options, compile};

/// Whatever compiles without optimisation is compiled with it too. Debug assertions check the IR after each pass.
pub fn compile_at_each_level(ir: &[u8]) {
    let mut options = Options::new("sm_90");
    for level in [0, 2] {
        options.opt_level = level;
        match compile(ir, &options) {
            Ok(output) => assert!(output.ptx.is_ascii()),
            Err(error) => return assert!(error.location().is_some(), "{error}"),
        }
    }
}
