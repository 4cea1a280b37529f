; A product would flush the quotient that this precision keeps.
; RUN: -mcpu=sm_80 -nvptx-prec-divf32=3
; LAUNCH: k(i32 [8388608] -> [4194304])
define ptx_kernel void @k(ptr %p) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  %x = load float, ptr %p
  %half = fdiv float %x, 2.0
  store float %half, ptr %p
  ret void
}
