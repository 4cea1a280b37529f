; A module that passes samplers must say so, or ptxas crashes on it.
; RUN: -mcpu=sm_80
; CHECK: .target sm_80, texmode_independent
; CHECK: tex.a1d.v4.f32.f32
define ptx_kernel void @fetch(ptr %out, i64 %texture, i64 %sampler, i32 %layer, float %x) {
  %texel = call { float, float, float, float } @llvm.nvvm.tex.1d.array.v4f32.f32(i64 %texture, i64 %sampler, i32 %layer, float %x)
  store { float, float, float, float } %texel, ptr %out
  ret void
}
