; What the flags allow is done, and only that.
; RUN: -mcpu=sm_80 -O2

; CHECK: .entry shared_divisor
; CHECK: rcp.rn.f64
; CHECK-NOT: {{div|rcp}}.
; LAUNCH: shared_divisor(f64 6.0, f64 2.0, f64 4.0, f64 [0.0] -> [2.0])
define ptx_kernel void @shared_divisor(double %a, double %b, double %by, ptr %out) {
  %x = fdiv arcp double %a, %by
  %y = fdiv arcp double %b, %by
  %sum = fadd double %x, %y
  store double %sum, ptr %out
  ret void
}

; CHECK: .entry exact_quotients
; CHECK-NOT: rcp
; LAUNCH: exact_quotients(f64 49.0, f64 98.0, f64 49.0, f64 [0.0] -> [3.0])
define ptx_kernel void @exact_quotients(double %a, double %b, double %by, ptr %out) {
  %x = fdiv double %a, %by
  %y = fdiv arcp double %b, %by
  %sum = fadd double %x, %y
  store double %sum, ptr %out
  ret void
}

; CHECK: .entry invariant_divisor
; CHECK: rcp.rn.f32
; CHECK-NOT: {{div|rcp}}.
; LAUNCH: invariant_divisor(f32 2.0, i32 5, f32 [64.0] -> [2.0])
define ptx_kernel void @invariant_divisor(float %by, i32 %n, ptr %p) {
entry:
  %start = load float, ptr %p
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi float [ %start, %entry ], [ %less, %loop ]
  %less = fdiv arcp float %x, %by
  %next = add nsw i32 %i, 1
  %goes_on = icmp slt i32 %next, %n
  br i1 %goes_on, label %loop, label %done
done:
  store float %less, ptr %p
  ret void
}

; CHECK: .entry two_factors
; CHECK: mul.
; CHECK-NOT: mul.
; LAUNCH: two_factors(f32 [2.0] -> [30.0])
define ptx_kernel void @two_factors(ptr %p) {
  %x = load float, ptr %p
  %thrice = fmul reassoc float %x, 3.0
  %product = fmul reassoc float %thrice, 5.0
  store float %product, ptr %p
  ret void
}

; CHECK: .entry choices
; CHECK: abs.f32
; CHECK: min.f32
; CHECK: max.f32
; LAUNCH: choices(f32 -7.0, f32 5.0, f32 [0.0] -> [5.0])
; LAUNCH: choices(f32 -0.5, f32 5.0, f32 [0.0] -> [1.0])
; LAUNCH: choices(f32 3.0, f32 5.0, f32 [0.0] -> [3.0])
define ptx_kernel void @choices(float %x, float %most, ptr %out) {
  %is_negative = fcmp nnan olt float %x, 0.0
  %negated = fneg float %x
  %magnitude = select nsz i1 %is_negative, float %negated, float %x
  %is_above = fcmp nnan ogt float %magnitude, %most
  %lowered = select nsz i1 %is_above, float %most, float %magnitude
  %is_below = fcmp nnan olt float %lowered, 1.0
  %raised = select nsz i1 %is_below, float 1.0, float %lowered
  store float %raised, ptr %out
  ret void
}

; The flags of the test say nothing of the sign of the result.
; CHECK: .entry keeps_the_sign_of_zero
; LAUNCH: keeps_the_sign_of_zero(f32 0x80000000, f32 0.0, i32 [1] -> [0])
define ptx_kernel void @keeps_the_sign_of_zero(float %x, float %y, ptr %out) {
  %is_less = fcmp fast olt float %x, %y
  %lesser = select i1 %is_less, float %x, float %y
  store float %lesser, ptr %out
  ret void
}

; The reciprocal of 2^-140 is infinite.
; CHECK: .entry tiny_divisor
; LAUNCH: tiny_divisor(f32 0.0, f32 0x0d800000, i32 [1] -> [0x53800000])
define ptx_kernel void @tiny_divisor(float %a, float %b, ptr %out) {
  %x = fdiv arcp float %a, 0x3730000000000000
  %y = fdiv arcp float %b, 0x3730000000000000
  %sum = fadd float %x, %y
  store float %sum, ptr %out
  ret void
}
