//! `--metadata`: what a launcher needs, as JSON in ASCII.

use ptx_backend::{Kernel, Output, Param};
use serde_json::{Value, json};

pub(crate) fn to_json(output: &Output) -> String {
    let json = json!({
        "gpu": output.gpu,
        "ptx_version": output.ptx_version,
        "unresolved": output.unresolved,
        "kernels": output.kernels.iter().map(kernel).collect::<Value>(),
    });
    let escape = |unit: u16| if unit < 0x80 { char::from(unit as u8).to_string() } else { format!("\\u{unit:04x}") };
    format!("{json}\n").encode_utf16().map(escape).collect()
}

fn kernel(kernel: &Kernel) -> Value {
    let param = |it: &Param| json!({ "offset": it.offset, "size": it.size, "align": it.align });
    let bounds = &kernel.bounds;
    json!({
        "name": kernel.name,
        "source_name": kernel.source_name,
        "params": kernel.params.iter().map(param).collect::<Value>(),
        "shared_bytes": kernel.shared_bytes,
        "uses_dynamic_shared": kernel.uses_dynamic_shared,
        "local_bytes": kernel.local_bytes,
        "bounds": {
            "required_block": bounds.required_block,
            "max_threads": bounds.max_threads,
            "min_resident_blocks": bounds.min_resident_blocks,
            "max_registers": bounds.max_registers,
            "required_cluster": bounds.required_cluster,
            "max_cluster_blocks": bounds.max_cluster_blocks,
        },
    })
}
