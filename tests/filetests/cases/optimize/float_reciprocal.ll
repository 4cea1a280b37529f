; Dividing by a power of two is a multiplication. Any other divisor needs `arcp`.
; CHECK: mul.rn.f32 {{.*}}0f3E800000
; CHECK: div.rn.f32 {{.*}}0f40400000
; CHECK: mul.rn.f32 {{.*}}0f3E4CCCCD
define float @f(float %x) {
  %quarter = fdiv float %x, 4.0
  %third = fdiv float %quarter, 3.0
  %fifth = fdiv arcp float %third, 5.0
  ret float %fifth
}
