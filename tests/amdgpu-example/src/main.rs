//! Prints the assembly of the samples, for an assembler to check.

fn main() -> Result<(), String> {
    for function in amdgpu_example::samples::all() {
        println!("{}", amdgpu_example::compile(&function)?);
    }
    Ok(())
}
