//! What to say of an intrinsic that has no lowering.

use ptx_ir::{Function, Inst, Module};

const OTHER_TARGETS: &str =
    "aarch64 amdgcn arm bpf dx hexagon loongarch mips ppc r600 riscv s390 spv ve wasm x86 xcore";

/// How the names begin, after `llvm.`, of the intrinsics that LLVM has and this compiler lacks.
const FAMILIES: &str = "\
    addressofreturnaddress adjust.trampoline alloc.token allow.sanitize asan call.preallocated callbr clear_cache coro \
    eh experimental gcread gcroot gcwrite get hwasan icall init.trampoline instrprof load.relative localaddress \
    localescape localrecover loop matrix memcpy.element memmove.element memset.element objc pcmarker preserve \
    protected ptrauth read_register read_volatile_register reloc reset seh set sincospi sponentry \
    stackaddress stackguard stackprotector start.loop swift test thread.pointer type vp vscale write_register xray \
    nvvm.bf2h nvvm.fma nvvm.fmax nvvm.fmin nvvm.ldu nvvm.lg2 nvvm.sust nvvm.wmma";

#[cold]
pub(super) fn reason(func: &Function, module: &Module, call: Inst) -> &'static str {
    let name = func.symbol_at(func.arg(call, 0)).map(|symbol| module.symbols[symbol].display_name() + ".");
    let name = name.as_deref().and_then(|name| name.strip_prefix("llvm.")).unwrap_or_default();
    let is_among =
        |list: &str| list.split(' ').any(|it| name.strip_prefix(it).is_some_and(|rest| rest.starts_with('.')));
    if is_among(OTHER_TARGETS) {
        "is an intrinsic of another target"
    } else if is_among(FAMILIES) {
        "is an LLVM intrinsic that is not supported"
    } else {
        "is not a known intrinsic"
    }
}
