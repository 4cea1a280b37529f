; A function that flushes reads a subnormal divisor as zero, also where a selection chooses it.
; RUN: -mcpu=sm_80
; LAUNCH: k(i32 0, i32 [0] -> [0x7f800000])
; LAUNCH: k(i32 1, i32 [0] -> [0x3f000000])
define ptx_kernel void @k(i32 %x, ptr %out) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %is_zero = icmp eq i32 %x, 0
  %divisor = select i1 %is_zero, float 0x3800000000000000, float 2.0
  %quotient = fdiv float 1.0, %divisor
  store float %quotient, ptr %out
  ret void
}
