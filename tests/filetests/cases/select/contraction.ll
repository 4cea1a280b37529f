; ptxas fuses only operations with no rounding mode, so that is left out just where the IR allows fusing.
; CHECK: mul.f32
; CHECK: add.f32
; CHECK: mul.rn.f32
; CHECK: add.rn.f32
define float @contraction(float %a, float %b) {
  %p = fmul contract float %a, %b
  %s = fadd contract float %p, %b
  %q = fmul float %s, %a
  %t = fadd float %q, %b
  ret float %t
}
