//! Keeps a fault of the compiler from ending the host. The Python wheel has this too.

use std::panic::{AssertUnwindSafe, catch_unwind};

#[cfg(panic = "abort")]
compile_error!("a panic would end the host: build with `panic = \"unwind\"`");

/// A host's thread may have very little stack. With less than this left, the work gets a stack of its own.
const STACK_BYTES: usize = 2 << 20;

/// Runs `work`, and turns a panic into a message. What `work` changed must not be relied on after one.
pub(crate) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(|| stacker::maybe_grow(STACK_BYTES, STACK_BYTES, work))).map_err(|panic| {
        let reason = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let version = env!("CARGO_PKG_VERSION");
        format!("internal error: {}; this is a bug in ptxc {version}, please report it", reason.unwrap_or("a panic"))
    })
}

#[cfg(test)]
mod tests {
    use super::guarded;

    #[test]
    fn a_panic_becomes_a_message_even_on_a_small_stack() {
        let thread = std::thread::Builder::new().stack_size(128 << 10);
        let outcome = thread.spawn(|| guarded(|| assert_eq!(std::hint::black_box([0u8; 1 << 18])[0], 1, "on purpose")));
        let message = outcome.unwrap().join().unwrap().unwrap_err();
        assert!(message.starts_with("internal error") && message.contains("on purpose"), "{message}");
        assert_eq!(guarded(|| 1), Ok(1));
    }
}
