//! Spares the process some work on Linux with glibc. Starting it takes longer than compiling a small kernel does.

#![allow(unsafe_code, reason = "std offers none of this; each item says what it saves")]

use std::ffi::c_int;

// With its own copy of the unwinder, the program need not load libgcc_s, which is a sixth of its start.
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

/// Stands in for Rust's start-up, which is another sixth: that parses `/proc/self/maps`, to name a stack overflow.
#[unsafe(no_mangle)]
extern "C" fn main() -> c_int {
    // SAFETY: no handler is involved. A write to a closed pipe then fails, as it does in any Rust program.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
    crate::status().into()
}

/// Asks for huge pages, if the input is large enough to use most of one. In a virtual machine, faults on small pages
/// are a tenth of the time for such an input; a smaller one would spend longer on clearing one huge page.
pub(crate) fn prepare_heap(input_bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    const MIN_INPUT_BYTES: usize = 200_000;
    const HEAP_PER_INPUT_BYTE: usize = 24;
    /// glibc maps a larger block by itself, whatever it is told.
    const MAX_BLOCK: c_int = 32 << 20;
    const USUAL_PADDING: c_int = 128 << 10;

    if input_bytes < MIN_INPUT_BYTES {
        return;
    }
    let room = input_bytes.saturating_mul(HEAP_PER_INPUT_BYTE).min(1 << 28);
    // SAFETY: `mallopt` and this `madvise` change no contents of memory, and no other thread has started. The block
    // is our own, and is never read or written.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, MAX_BLOCK);
        libc::mallopt(libc::M_TRIM_THRESHOLD, c_int::MAX);
        libc::mallopt(libc::M_TOP_PAD, room as c_int);
        let block = libc::malloc(2 * HUGE_PAGE);
        libc::mallopt(libc::M_TOP_PAD, USUAL_PADDING);
        if !block.is_null() {
            // What is left of the block keeps later ones off the small pages before the first huge one.
            let gap = HUGE_PAGE - block.addr() % HUGE_PAGE;
            libc::madvise(block.wrapping_byte_add(gap), HUGE_PAGE + room, libc::MADV_HUGEPAGE);
            std::hint::black_box(libc::realloc(block, gap));
        }
    }
}
