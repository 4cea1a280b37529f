//! The lazy modules that were added last. A host gives the same libdevice to every program, so it is read only once.

use std::collections::TryReserveError;
use std::ffi::c_int;
use std::sync::{Mutex, Once, PoisonError};

use ptx_backend::{Library, Source};

use crate::copy_of;

const MAX_KEPT: usize = 8;

/// The most recent comes first.
static RECENT: Mutex<Vec<Library>> = Mutex::new(Vec::new());

pub(crate) struct LazyModule {
    library: Library,
    /// Reading all of it would only slow down a host that compiles one program.
    is_repeated: bool,
}

impl LazyModule {
    pub fn new(name: String, bytes: &[u8]) -> Result<Self, TryReserveError> {
        forget_at_exit();
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        let place = recent.iter().position(|known| known.name() == name && known.contents() == bytes);
        let library = match place {
            Some(place) => recent.remove(place),
            None => Library::new(name, copy_of(bytes)?),
        };
        recent.truncate(MAX_KEPT - 1);
        recent.insert(0, library.clone());
        Ok(Self { library, is_repeated: place.is_some() })
    }

    pub fn source(&self) -> Source<'_> {
        if self.is_repeated { self.library.source() } else { Source::new(self.library.name(), self.library.contents()) }
    }
}

/// So that a host which unloads us, or which looks for leaks, finds none.
fn forget_at_exit() {
    unsafe extern "C" {
        safe fn atexit(function: extern "C" fn()) -> c_int;
    }
    extern "C" fn forget() {
        if let Ok(mut recent) = RECENT.try_lock() {
            *recent = Vec::new();
        }
    }
    static REGISTERED: Once = Once::new();
    REGISTERED.call_once(|| _ = atexit(forget));
}

#[cfg(test)]
mod tests {
    use super::LazyModule;

    #[test]
    fn only_the_same_name_and_bytes_are_shared() {
        let added = [("a", b"one"), ("a", b"two"), ("b", b"one"), ("a", b"one")];
        let modules = added.map(|(name, bytes)| LazyModule::new(name.into(), bytes).unwrap());
        assert_eq!(modules.each_ref().map(|module| module.is_repeated), [false, false, false, true]);
        assert_eq!(modules[3].library.contents().as_ptr(), modules[0].library.contents().as_ptr());
    }
}
