; PTX 6.4 dropped the shuffle with no mask, so there it takes the threads that are active.
; RUN: -mcpu=sm_80
; CHECK: activemask.b32 t; shfl.sync.bfly.b32
; LAUNCH: swap<<<1, 4>>>(i32 [_*4] -> [1 0 3 2])
define ptx_kernel void @swap(ptr %out) {
  %lane = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %other = call i32 @llvm.nvvm.shfl.bfly.i32(i32 %lane, i32 1, i32 31)
  %slot = getelementptr i32, ptr %out, i32 %lane
  store i32 %other, ptr %slot
  ret void
}
