//! `libptxc`: the compiler behind two C interfaces that hosts already call, as `include/ptxc.h` declares them.

#![allow(unsafe_code, reason = "a foreign interface")]
#![allow(non_snake_case, reason = "the interfaces fix the names")]

mod guard;
mod libraries;
mod nvptx;
mod nvvm;

use std::collections::TryReserveError;
use std::ffi::{CStr, c_char};

/// The version of LLVM whose IR, as text and as bitcode, is read in full.
const LLVM_VERSION: [u8; 3] = [22, 1, 0];

/// No input is this large, so the size is a mistake, such as a negative number.
const TOO_MANY_BYTES: usize = 1 << 31;

/// A caller's module, unless the pointer is null or the size cannot be right.
///
/// # Safety
/// A `start` that is not null has `size` bytes that stay as they are for `'a`.
unsafe fn module_bytes<'a>(start: *const c_char, size: usize) -> Option<&'a [u8]> {
    if start.is_null() || !(1..TOO_MANY_BYTES).contains(&size) {
        return None;
    }
    // SAFETY: the caller's promise.
    let bytes = unsafe { std::slice::from_raw_parts(start.cast::<u8>(), size) };
    // Many callers count the NUL that ends a text. Bitcode has others before its last.
    Some(CStr::from_bytes_with_nul(bytes).map_or(bytes, CStr::to_bytes))
}

fn copy_of(bytes: &[u8]) -> Result<Vec<u8>, TryReserveError> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(bytes.len())?;
    copy.extend_from_slice(bytes);
    Ok(copy)
}

/// # Safety
/// `text` is null, or ends with a NUL.
unsafe fn string(text: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned())
}

/// Where a result goes, if the pointer is not null. The caller need not have initialised it.
type Out<'a, T> = Option<&'a mut std::mem::MaybeUninit<T>>;

fn set<T>(out: Out<T>, value: T) {
    if let Some(out) = out {
        out.write(value);
    }
}
