//! Tests of the simulator through its public interface, on PTX written for the purpose.

mod command_line;
mod faults;
mod instructions;
mod matrices;
mod programs;
mod races;
mod threads;

use ptx_sim::{Device, Error, Launch, Module, Races};

/// A module whose kernel `k` runs `body`, on line 3, with `out` pointing to its own element of a `u64` array.
fn module(declarations: &str, body: &str) -> String {
    format!(
        "{}\n.entry k(.param .u64 array) {{ .reg .pred p, q; .reg .b16 h, h<4>; .reg .b32 r, r<4>, tid; \
         .reg .b64 d, d<4>, out; .reg .b128 x; \
         ld.param.u64 out, [array]; mov.u32 tid, %tid.x; mad.wide.u32 out, tid, 8, out;\n{body}\n}}",
        declarations.replace('\n', " ")
    )
}

/// Runs `body` in a block of `threads`, and gives the value that each leaves in the register `result`.
fn run(declarations: &str, body: &str, threads: u32, result: &str) -> Result<Vec<u64>, Error> {
    let store = match &result[..1] {
        "p" | "q" => format!("selp.b64 d, 1, 0, {result}; st.u64 [out], d;"),
        "h" => format!("st.u16 [out], {result};"),
        "r" => format!("st.u32 [out], {result};"),
        _ => format!("st.u64 [out], {result};"),
    };
    let mut device = Device::new(&Module::parse(&module(declarations, &format!("{body} {store}")))?);
    device.set_step_limit(10_000_000);
    if threads > 1 {
        device.set_races(Races::Report);
    }
    let out = device.upload(&vec![0u64; threads as usize]);
    device.launch("k", Launch::new(1, threads), &[out.into()])?;
    Ok(device.read(out))
}
