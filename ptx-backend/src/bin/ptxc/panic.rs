//! What a user sees of a fault in ptxc itself.

use std::io::Write;

/// That of any Rust program that panics.
const STATUS: i32 = 101;

pub(crate) fn install_hook() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual(panic);
        let place =
            ptx_backend::function_in_progress().map(|name| format!(" while compiling `@{}`", name.escape_debug()));
        let _ = writeln!(
            std::io::stderr(),
            "ptxc: internal error{}\nThis is a bug in ptxc {}. Please report it, with the input and the command line.",
            place.unwrap_or_default(),
            env!("CARGO_PKG_VERSION"),
        );
        std::process::exit(STATUS);
    }));
}
