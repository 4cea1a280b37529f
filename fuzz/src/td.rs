//! TableGen, and the generators for whatever describes a target.

#![no_main]

use tdgen::codegen::{Backend, loader};

fn generate(text: &[u8]) -> Result<(), tdgen::Error> {
    let loader = loader().embedded_file("toy.td", include_str!("../../tdgen/tests/toy.td"));
    let records = loader.load_reader("fuzz.td", text)?;
    records.write_text(std::io::sink()).expect("a sink takes anything");
    let backend = Backend::new(&records)?;
    backend.tables().and(backend.selector()).map(drop)
}

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    // The fuzzer is not to open files by absolute paths.
    if !text.windows(2).any(|pair| pair == b"\"/")
        && let Err(error) = generate(text)
    {
        assert!(!error.to_string().is_empty());
    }
});
