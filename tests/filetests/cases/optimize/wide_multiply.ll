; A 64-bit product of two extended words is one instruction, unless one is signed and the other may be large.
; CHECK: .func {{.*}}both_signed(
; CHECK: mul.wide.s32
; CHECK: .func {{.*}}mixed(
; CHECK: mul.lo.s64
define i64 @both_signed(i32 %a, i32 %b) {
  %x = sext i32 %a to i64
  %y = sext i32 %b to i64
  %product = mul i64 %x, %y
  ret i64 %product
}
define i64 @mixed(i32 %a, i32 %b) {
  %x = sext i32 %a to i64
  %y = zext i32 %b to i64
  %product = mul i64 %x, %y
  ret i64 %product
}
