use tdgen::codegen::{self, Backend};

fn main() -> Result<(), tdgen::Error> {
    let build = tdgen::BuildScript::load(codegen::loader(), ptx_defs::amdgpu_root())?;
    let backend = Backend::new(build.records())?;
    build.write("tables.rs", backend.tables()?)?;
    build.write("selector.rs", backend.selector()?)?;
    Ok(())
}
