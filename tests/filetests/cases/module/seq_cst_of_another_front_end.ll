; A library from clang that another front end has linked in does not make the module CUDA.
; RUN: -mcpu=sm_80
; CHECK: fence.sc.sys
define ptx_kernel void @k(ptr %p) {
  %a = atomicrmw add ptr %p, i32 1 seq_cst
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!llvm.ident = !{!1, !2}
!1 = !{!"rustc version 1.95.0"}
!2 = !{!"clang version 20.1.0"}
