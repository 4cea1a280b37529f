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

/// Gets the pages of the heap wholesale. In a virtual machine, faulting them in one by one is a tenth of all the time.
/// `read_bytes` counts the libraries too, of which little is used.
pub(crate) fn prepare_heap(input_bytes: usize, read_bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    const PAGE: usize = 4096;
    /// A smaller input would spend longer on one huge page: milliseconds, if a hypervisor has to back it first.
    const MIN_INPUT_FOR_HUGE_PAGES: usize = 100_000;
    const MOST_HEAP_PER_INPUT_BYTE: usize = 24;
    const LEAST_HEAP_PER_INPUT_BYTE: usize = 4;
    /// glibc maps a larger block by itself, whatever it is told.
    const MAX_BLOCK: c_int = 32 << 20;
    /// More than the heap has at first.
    const FIRST_BLOCK: usize = 160 << 10;

    let room =
        input_bytes.saturating_mul(MOST_HEAP_PER_INPUT_BYTE).saturating_add(read_bytes).min(1 << 28) + 2 * HUGE_PAGE;
    let least = input_bytes.saturating_mul(LEAST_HEAP_PER_INPUT_BYTE).saturating_add(read_bytes).min(room);
    // SAFETY: `mallopt` and these calls of `madvise` change no contents of memory, and no other thread has started.
    // The block is our own, and is never read or written.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, MAX_BLOCK);
        libc::mallopt(libc::M_TRIM_THRESHOLD, c_int::MAX);
        libc::mallopt(libc::M_TOP_PAD, room as c_int);
        let block = libc::malloc(FIRST_BLOCK);
        libc::mallopt(libc::M_TOP_PAD, FIRST_BLOCK as c_int);
        if input_bytes < MIN_INPUT_FOR_HUGE_PAGES {
            libc::free(block);
            let start = block.map_addr(|address| address / PAGE * PAGE);
            libc::madvise(start, least, libc::MADV_POPULATE_WRITE);
        } else if !block.is_null() {
            // malloc has written just past the block, and a range that has a small page gets no huge one.
            let gap = (block.addr() + FIRST_BLOCK + PAGE).next_multiple_of(HUGE_PAGE) - block.addr();
            libc::madvise(block.wrapping_byte_add(gap), room - HUGE_PAGE, libc::MADV_HUGEPAGE);
            // The block grows to keep later ones off the small pages before the first huge one.
            std::hint::black_box(libc::realloc(block, gap));
        }
    }
}
