//! Turns `opcodes.td` into a table for `src/lib.rs`.

use std::collections::HashMap;

use tdgen::{BuildScript, Error, Loader, Record};

fn main() -> Result<(), Error> {
    let build = BuildScript::load(Loader::new(), "opcodes.td")?;
    let (mut rows, mut owners) = (String::new(), HashMap::new());
    for opcode in build.records().derived_from("Opcode") {
        let (mnemonic, byte, pops): (&str, u8, usize) =
            (opcode.get("Mnemonic")?, opcode.get("Byte")?, opcode.get("Pops")?);
        let latency: u32 = opcode.get::<Record>("RunsOn")?.get("Latency")?;
        if let Some(owner) = owners.insert(byte, opcode) {
            return Err(opcode.error(format!("`{opcode}` has the same byte as `{owner}`")));
        }
        rows += &format!("Opcode {{ mnemonic: {mnemonic:?}, byte: {byte}, pops: {pops}, latency: {latency} }},\n");
    }
    build.write("opcodes.rs", format!("&[\n{rows}]"))?;
    Ok(())
}
