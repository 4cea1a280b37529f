; A product that only contractable sums use is fused into each, and not at all without the flag.
; RUN: -mcpu=sm_80
; CHECK: fma.rn.f32
; CHECK: fma.rn.f32
; CHECK: mul.rn.f32
; CHECK-NOT: fma
; LAUNCH: k(f32 3, f32 4, f32 [_ _ _ _] -> [13 -5 19 -13])
define ptx_kernel void @k(float %x, float %y, ptr %out) {
  %xx = fmul contract float %x, %x
  %a = fadd contract float %xx, %y
  %b = fsub contract float %y, %xx
  %yy = fmul float %y, %y
  %c = fadd contract float %yy, %x
  %d = fsub contract float %x, %yy
  %v0 = insertelement <4 x float> poison, float %a, i32 0
  %v1 = insertelement <4 x float> %v0, float %b, i32 1
  %v2 = insertelement <4 x float> %v1, float %c, i32 2
  %v3 = insertelement <4 x float> %v2, float %d, i32 3
  store <4 x float> %v3, ptr %out, align 4
  ret void
}
