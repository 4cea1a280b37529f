; libdevice's mark does not make a module CUDA from clang.
; RUN: -mcpu=sm_80
; CHECK: fence.sc.sys
define ptx_kernel void @k(ptr %p) {
  %a = atomicrmw add ptr %p, i32 1 seq_cst
  ret void
}
!llvm.module.flags = !{!0}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!llvm.ident = !{!1}
!1 = !{!"clang version 3.8.0 (tags/RELEASE_380/final)"}
