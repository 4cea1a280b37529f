//! Which function a thread is working on, for the report of a panic.

use std::cell::RefCell;

use crate::{Module, Symbol};

thread_local! {
    /// Whether there is one, and its name. The buffer is kept from one function to the next.
    static CURRENT: RefCell<(bool, Vec<u8>)> = const { RefCell::new((false, Vec::new())) };
}

/// Until this is dropped, or another function is entered.
#[must_use]
pub struct Working(());

pub fn enter(module: &Module, function: Symbol) -> Working {
    CURRENT.with_borrow_mut(|(is_working, name)| {
        *is_working = true;
        (*module.symbols[function].name).clone_into(name);
    });
    Working(())
}

impl Drop for Working {
    fn drop(&mut self) {
        CURRENT.with_borrow_mut(|(is_working, _)| *is_working = false);
    }
}

/// The name of the function that this thread is reading or compiling, for a panic hook to report.
pub fn function_in_progress() -> Option<String> {
    CURRENT.with_borrow(|(is_working, name)| is_working.then(|| String::from_utf8_lossy(name).into_owned()))
}
