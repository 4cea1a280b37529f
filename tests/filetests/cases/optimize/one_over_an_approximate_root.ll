; Only the numerator 1 needs no flags, and an exact root is left alone.
; RUN: -mcpu=sm_80
; CHECK-LABEL: one
; CHECK: rsqrt.approx.f32
; CHECK-LABEL: two
; CHECK-NOT: rsqrt
; LAUNCH: one(f32 [16] -> [0.25])
define ptx_kernel void @one(ptr %p) {
  %x = load float, ptr %p
  %root = call float @llvm.nvvm.sqrt.approx.f(float %x)
  %r = fdiv float 1.0, %root
  store float %r, ptr %p
  ret void
}
define ptx_kernel void @two(ptr %p) {
  %x = load float, ptr %p
  %root = call float @llvm.nvvm.sqrt.approx.f(float %x)
  %r = fdiv float 2.0, %root
  %exact = call float @llvm.sqrt.f32(float %r)
  %s = fdiv float 1.0, %exact
  store float %s, ptr %p
  ret void
}
