; An exported variable has its exact size, which the linker compares with that of its declarations.
; RUN: -mcpu=sm_80 -mattr=+ptx71
; CHECK: .u8 packed[12] =
@target = addrspace(1) global i32 0
@packed = addrspace(1) global <{ ptr addrspace(1), i32 }> <{ ptr addrspace(1) @target, i32 7 }>
