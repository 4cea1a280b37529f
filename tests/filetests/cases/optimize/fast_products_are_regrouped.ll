; RUN: -mcpu=sm_80
; CHECK: .entry one_division
; CHECK: div.approx
; CHECK-NOT: {{div|rcp}}.approx
; LAUNCH: one_division(f32 2.0, f32 4.0, f32 3.0, f32 [16.0] -> [6.0])
define ptx_kernel void @one_division(float %a, float %b, float %c, ptr %p) {
  %x = load float, ptr %p
  %first = fdiv fast float %x, %a
  %ratio = fdiv fast float %b, %c
  %second = fdiv fast float %first, %ratio
  store float %second, ptr %p
  ret void
}

; CHECK: .entry shared_factors
; CHECK: mul.f32
; CHECK: mul.f32
; CHECK: mul.f32
; CHECK-NOT: mul.f32
; LAUNCH: shared_factors(f32 2.0, f32 3.0, f32 [1.0 5.0] -> [6.0 30.0])
define ptx_kernel void @shared_factors(float %a, float %b, ptr %p) {
  %q = getelementptr float, ptr %p, i64 1
  %x = load float, ptr %p
  %y = load float, ptr %q
  %xa = fmul fast float %x, %a
  %xab = fmul fast float %xa, %b
  %ya = fmul fast float %y, %a
  %yab = fmul fast float %ya, %b
  store float %xab, ptr %p
  store float %yab, ptr %q
  ret void
}

; CHECK: .entry common_factor
; CHECK: sub.f32
; CHECK: mul.f32
; CHECK-NOT: mul.f32
; LAUNCH: common_factor(f32 7.0, f32 3.0, f32 [2.0] -> [8.0])
define ptx_kernel void @common_factor(float %a, float %b, ptr %p) {
  %x = load float, ptr %p
  %xa = fmul fast float %x, %a
  %bx = fmul fast float %b, %x
  %difference = fsub fast float %xa, %bx
  store float %difference, ptr %p
  ret void
}

; CHECK: .entry over_a_root
; CHECK: rsqrt.approx.f32
; CHECK-NOT: {{div|rcp}}.
; LAUNCH: over_a_root(f32 4.0, f32 [6.0] -> [3.0])
define ptx_kernel void @over_a_root(float %a, ptr %p) {
  %x = load float, ptr %p
  %root = call float @llvm.nvvm.sqrt.approx.f(float %a)
  %quotient = fdiv arcp afn float %x, %root
  store float %quotient, ptr %p
  ret void
}

; Without `reassoc` on both, the product of the divisors would overflow.
; CHECK: .entry two_divisions
; LAUNCH: two_divisions(f32 1.1805916e21, f32 1.1805916e21, f32 [1.2676506e30] -> [9.094947e-13])
define ptx_kernel void @two_divisions(float %a, float %b, ptr %p) {
  %x = load float, ptr %p
  %first = fdiv arcp nsz float %x, %a
  %second = fdiv reassoc arcp nsz float %first, %b
  store float %second, ptr %p
  ret void
}

; CHECK: .entry fenced
; CHECK: div.approx
; CHECK: div.approx
define ptx_kernel void @fenced(float %a, float %b, ptr %p) {
  %x = load float, ptr %p
  %first = fdiv fast float %x, %a
  %kept = call float @llvm.arithmetic.fence.f32(float %first)
  %second = fdiv fast float %kept, %b
  store float %second, ptr %p
  ret void
}
