//! Asks for huge pages when the input is large enough to fill one.
//!
//! In a virtual machine a fault on a small page takes eight times as long as clearing its share of a huge one, and
//! such faults were a fifth of the time for a large module. A small module would spend longer on clearing one huge page
//! than on all its faults.

/// Prepares the heap for inputs of this total size.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "std has no way to advise the allocator or the kernel")]
pub(crate) fn prepare_for(input_bytes: u64) {
    const HUGE_PAGE: usize = 2 << 20;
    const MIN_INPUT_BYTES: u64 = 100_000;
    const HEAP_PER_INPUT_BYTE: u64 = 24;
    /// The most that glibc takes from the heap rather than from a mapping of its own.
    const MAX_BLOCK: i32 = 32 << 20;
    const USUAL_PADDING: i32 = 128 << 10;

    if input_bytes < MIN_INPUT_BYTES {
        return;
    }
    let room = input_bytes.saturating_mul(HEAP_PER_INPUT_BYTE).min(1 << 30) as usize;
    // SAFETY: `mallopt` and this `madvise` change no contents of memory, and no other thread has started. The block
    // is our own, and is never read or written.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, MAX_BLOCK);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        libc::mallopt(libc::M_TOP_PAD, room as i32);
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

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn prepare_for(_input_bytes: u64) {}
