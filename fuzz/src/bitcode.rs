//! LLVM bitcode. Anything else is kept out of the corpus, or text would take it over.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    if !bytes.starts_with(b"BC\xc0\xde") && !bytes.starts_with(b"\xde\xc0\x17\x0b") {
        return Corpus::Reject;
    }
    ptx_fuzz::compile_at_each_level(bytes);
    Corpus::Keep
});
