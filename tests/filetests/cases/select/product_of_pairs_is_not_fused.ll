; ptxas 12.9 would fuse `mul.rn.f32x2` with a sum, so that is written only where none can follow.
; RUN: -mcpu=sm_100
; CHECK: .entry summed
; CHECK-NOT: mul.rn.f32x2
; CHECK: add.rn.f32x2
; CHECK: .entry stored
; CHECK: mul.rn.f32x2
; CHECK: contracted
; CHECK: mul.f32x2
; CHECK: .entry strict_sum
; CHECK-NOT: mul.f32x2
; CHECK: add.rn.f32x2
define ptx_kernel void @summed(ptr %p, <2 x float> %x, <2 x float> %y) {
  %product = fmul <2 x float> %x, %y
  %sum = fadd <2 x float> %product, %y
  store <2 x float> %sum, ptr %p
  ret void
}

define ptx_kernel void @stored(ptr %p, <2 x float> %x, <2 x float> %y) {
  %product = fmul <2 x float> %x, %y
  store <2 x float> %product, ptr %p
  ret void
}

define <2 x float> @contracted(<2 x float> %x, <2 x float> %y) {
  %product = fmul contract <2 x float> %x, %y
  ret <2 x float> %product
}

define ptx_kernel void @strict_sum(ptr %p, <2 x float> %x, <2 x float> %y) {
  %product = fmul contract <2 x float> %x, %y
  %sum = fadd <2 x float> %product, %y
  store <2 x float> %sum, ptr %p
  ret void
}
