; The value of a constant can need more than the instruction does.
; RUN: -mcpu=sm_100f
define void @f(ptr addrspace(6) %d, i64 %a, i64 %b, i32 %instruction) {
  call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %d, i64 %a, i64 %b, i32 %instruction, i1 true, i32 3, i32 1, i32 0)
  ret void
}
; ERROR:
; modifier_lacking.ll:4:3: error: `@llvm.nvvm.tcgen05.mma.shared` needs sm_100a, sm_101a or sm_110a, and the GPU is sm_100f
;     call void @llvm.nvvm.tcgen05.mma.shared(ptr addrspace(6) %d, i64 %a, i64 %b, i32
;     ^
