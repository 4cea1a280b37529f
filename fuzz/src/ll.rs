//! LLVM IR as text.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| ptx_fuzz::compile_at_each_level(text));
