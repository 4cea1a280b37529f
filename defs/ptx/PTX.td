// NVIDIA's PTX, for 64-bit addresses. docs/descriptions.md explains the classes.

include "../ir/IR.td"

def PTXTarget : Target {
  let PointerType = i64;
}

include "gpus.td"
include "registers.td"
include "conventions.td"
include "formats.td"

include "integer.td"
include "float.td"
include "compare.td"
include "convert.td"
include "move.td"
include "pairs.td"
include "memory.td"
include "atomic.td"
include "control.td"
include "workarounds.td"

include "intrinsics/formats.td"
include "intrinsics/special_registers.td"
include "intrinsics/integer.td"
include "intrinsics/float.td"
include "intrinsics/convert.td"
include "intrinsics/warp.td"
include "intrinsics/barrier.td"
include "intrinsics/fence.td"
include "intrinsics/atomic.td"
include "intrinsics/memory.td"
include "intrinsics/cluster.td"
include "intrinsics/control.td"
include "intrinsics/mbarrier.td"
include "intrinsics/copy.td"
include "intrinsics/tensor_copy.td"
include "intrinsics/texture.td"
include "intrinsics/matrix.td"
include "intrinsics/wmma.td"
include "intrinsics/mma.td"
include "intrinsics/tcgen05.td"
include "intrinsics/beyond_llvm.td"
include "intrinsics/wgmma.td"
include "intrinsics/fabric.td"
include "intrinsics/sparsity.td"
include "inline_assembly.td"
