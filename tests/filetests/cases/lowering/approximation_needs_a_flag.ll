; The approximate sine is used only where a flag allows it.
; RUN: -mcpu=sm_80 -O0
; CHECK: sin.approx.f32
; CHECK: call.uni {{.*}}__ptxc_sin_f32
define float @twice(float %x) {
  %quick = call afn float @llvm.sin.f32(float %x)
  %exact = call float @llvm.sin.f32(float %quick)
  ret float %exact
}
