; RUN: -mcpu=sm_50
define ptx_kernel void @f(ptr %out) {
  %id = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()
  store i32 %id, ptr %out
  ret void
}
; ERROR:
; gpu_too_old.ll:3:3: error: `@llvm.nvvm.read.ptx.sreg.clusterid.x` needs sm_90 or later, and the GPU is sm_50
;     %id = call i32 @llvm.nvvm.read.ptx.sreg.clusterid.x()
;     ^
