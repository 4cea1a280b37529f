; NVVM's unscoped atomic intrinsics are relaxed across the device.
; RUN: -mcpu=sm_80
; CHECK: atom.relaxed.gpu.global.add.f32
; CHECK: atom.relaxed.gpu.global.dec.u32
; LAUNCH: k(f32 [1] -> [3], i32 [0] -> [9])
define ptx_kernel void @k(ptr %sum, ptr %count) {
  %a = call float @llvm.nvvm.atomic.load.add.f32.p0(ptr %sum, float 2.0)
  %b = call i32 @llvm.nvvm.atomic.load.dec.32.p0(ptr %count, i32 9)
  ret void
}
