//! `--metadata`: what a launcher needs, as JSON in ASCII.

use std::fmt::Display;

use ptx_backend::{Kernel, LaunchBounds, Output, Param};

pub(crate) fn to_json(output: &Output) -> String {
    let kernels: Vec<String> = output.kernels.iter().map(|it| format!("\n    {}", kernel(it))).collect();
    format!(
        "{{\n  \"gpu\": {},\n  \"ptx_version\": {},\n  \"unresolved\": {},\n  \"kernels\": [{}\n  ]\n}}\n",
        string(&output.gpu),
        output.ptx_version,
        list(output.unresolved.iter().map(|name| string(name))),
        kernels.join(","),
    )
}

fn kernel(kernel: &Kernel) -> String {
    let param = |it: &Param| object(&[("offset", &it.offset), ("size", &it.size), ("align", &it.align)]);
    object(&[
        ("name", &string(&kernel.name)),
        ("source_name", &string(&kernel.source_name)),
        ("params", &list(kernel.params.iter().map(param))),
        ("shared_bytes", &kernel.shared_bytes),
        ("uses_dynamic_shared", &kernel.uses_dynamic_shared),
        ("local_bytes", &kernel.local_bytes),
        ("bounds", &bounds(&kernel.bounds)),
    ])
}

fn bounds(bounds: &LaunchBounds) -> String {
    object(&[
        ("required_block", &optional(bounds.required_block.map(list))),
        ("max_threads", &optional(bounds.max_threads)),
        ("min_resident_blocks", &optional(bounds.min_resident_blocks)),
        ("max_registers", &optional(bounds.max_registers)),
        ("required_cluster", &optional(bounds.required_cluster.map(list))),
        ("max_cluster_blocks", &optional(bounds.max_cluster_blocks)),
    ])
}

fn object(fields: &[(&str, &dyn Display)]) -> String {
    let fields: Vec<String> = fields.iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
    format!("{{{}}}", fields.join(", "))
}

fn list(items: impl IntoIterator<Item: Display>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    format!("[{}]", items.join(", "))
}

fn optional(value: Option<impl Display>) -> String {
    value.map_or("null".into(), |value| value.to_string())
}

fn string(text: &str) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') if !matches!(byte, b'"' | b'\\') => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    format!("\"{}\"", text.encode_utf16().map(escape).collect::<String>())
}
