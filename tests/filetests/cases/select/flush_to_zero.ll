; The function's denormal mode flushes f32 and nothing else.
; CHECK: add.rn.ftz.f32
; CHECK: cvt.ftz.f64.f32
; CHECK: add.rn.f64
; LAUNCH: flush(f32 0x00000001, f64 0x0000000000000001, f64 [_] -> [0x0000000000000001])
define ptx_kernel void @flush(float %a, double %b, ptr %out) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %sum = fadd float %a, %a
  %wide = fpext float %sum to double
  %total = fadd double %wide, %b
  store double %total, ptr %out
  ret void
}
