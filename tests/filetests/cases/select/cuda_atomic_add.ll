; clang 22's seq_cst on CUDA's atomicAdd means relaxed, unless the user says otherwise. Other orderings are kept.
; RUN(CUDA): -mcpu=sm_80
; RUN(EXACT): -mcpu=sm_80 --exact-atomics
; CUDA-NOT: fence
; CUDA: atom.relaxed.gpu.global.add
; EXACT: fence.sc.sys
; CHECK: atom.acquire.sys.global.or
define ptx_kernel void @k(ptr %p) {
  %a = atomicrmw add ptr %p, i32 1 seq_cst
  %b = atomicrmw or ptr %p, i32 1 acquire
  ret void
}
!llvm.module.flags = !{!0}
!llvm.ident = !{!1}
!0 = !{i32 4, !"nvvm-reflect-ftz", i32 0}
!1 = !{!"clang version 22.1.8"}
