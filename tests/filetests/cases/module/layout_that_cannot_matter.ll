; Under -mtriple, a layout that PTX cannot follow is no obstacle to a module that has no use for it.
; RUN: -mtriple=nvptx64-nvidia-cuda
; CHECK: abs.f32
target datalayout = "e-p:32:32-i64:64"
target triple = "nvptx64-nvidia-cuda"
define float @f(float %x) {
  %y = call float @llvm.fabs.f32(float %x)
  ret float %y
}
