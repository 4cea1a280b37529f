; A phi that may lose the sign of a zero does not stand in for the divisor, which may not.
; RUN: -mcpu=sm_80
; LAUNCH: k(f32 -0.0, f32 0.0, f32 1.0, i32 [0] -> [2139095040], f32 [0.0] -> [0.0])
define ptx_kernel void @k(float %a, float %b, float %n, ptr %out, ptr %square) {
entry:
  %is_less = fcmp nnan olt float %a, %b
  br i1 %is_less, label %first, label %second
first:
  %by_a = fdiv float %n, %a
  br label %join
second:
  %by_b = fdiv float %n, %b
  br label %join
join:
  %least = phi nsz float [ %a, %first ], [ %b, %second ]
  %quotient = phi float [ %by_a, %first ], [ %by_b, %second ]
  store float %quotient, ptr %out
  %product = fmul float %least, %least
  store float %product, ptr %square
  ret void
}
