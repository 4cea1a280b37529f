; RUN: -mcpu=sm_100
define void @f() {
  call void @llvm.nvvm.tcgen05.wait.ld()
  ret void
}
; ERROR:
; variant_lacking.ll:3:3: error: `@llvm.nvvm.tcgen05.wait.ld` needs sm_100a, sm_100f, sm_101a, sm_101f, sm_103a, sm_103f, sm_107a, sm_107f, sm_110a or sm_110f, and the GPU is sm_100
;     call void @llvm.nvvm.tcgen05.wait.ld()
;     ^
