; One operation in `double` between floats is done in `float`, unless that could give another result.
; RUN: -mcpu=sm_80
; RUN(QUICK): -mcpu=sm_80 -nvptx-prec-divf32=0

; CHECK: .entry quarter
; CHECK-NOT: f64
; LAUNCH: quarter(f32 [6.0] -> [1.5])
define ptx_kernel void @quarter(ptr %p) {
  %x = load float, ptr %p
  %wide = fpext float %x to double
  %product = fmul double %wide, 0.25
  %result = fptrunc double %product to float
  store float %result, ptr %p
  ret void
}

; As a float, 2^-140 would be flushed to zero.
; CHECK: .entry tiny
; LAUNCH: tiny(f32 0x71800000, f32 0.0, i32 [0 0] -> [0x2b800000 1])
define ptx_kernel void @tiny(float %x, float %y, ptr %out) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %wide = fpext float %x to double
  %product = fmul double %wide, 0x3730000000000000
  %result = fptrunc double %product to float
  store float %result, ptr %out
  %other = fpext float %y to double
  %is_less = fcmp olt double %other, 0x3730000000000000
  %flag = zext i1 %is_less to i32
  %second = getelementptr i32, ptr %out, i64 1
  store i32 %flag, ptr %second
  ret void
}

; CHECK: .entry quotient
; QUICK: div.rn.f64
; LAUNCH: quotient(f32 0x7f000000, f32 0x7f000000, f32 [0.0] -> [1.0])
define ptx_kernel void @quotient(float %x, float %y, ptr %out) {
  %a = fpext float %x to double
  %b = fpext float %y to double
  %quotient = fdiv double %a, %b
  %result = fptrunc double %quotient to float
  store float %result, ptr %out
  ret void
}
