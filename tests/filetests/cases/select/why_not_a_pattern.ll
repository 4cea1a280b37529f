; `--why-not` gives the nearest miss of a pattern.
; RUN: -mcpu=sm_90 --why-not=MAD_S32 --why-not=MIXED_fadd_F16
; CHECK: // not MAD_S32 integer.td:{{[0-9]+}}: an operand is not from a pure operation of this block with one use
; CHECK-NEXT: add.s32
; CHECK: // not MIXED_fadd_F16 pairs.td:{{[0-9]+}}: it needs sm_100 or later, and the GPU is sm_90
define i32 @shared_product(i32 %a, i32 %b, i32 %c, ptr %p) {
  %product = mul i32 %a, %b
  store i32 %product, ptr %p
  %sum = add i32 %product, %c
  ret i32 %sum
}

define float @mixed(half %a, float %b) {
  %wide = fpext half %a to float
  %sum = fadd float %b, %wide
  ret float %sum
}
