; A quotient is no further from zero than its dividend, so the next division needs only 32 bits too.
; RUN: -mcpu=sm_80
; CHECK-NOT: rem.s64
; LAUNCH: k(i32 100, i32 -3, i32 7, i64 [0] -> [-5])
define ptx_kernel void @k(i32 %x, i32 %width, i32 %height, ptr %out) {
  %natural = and i32 %x, 2147483647
  %index = zext i32 %natural to i64
  %columns = sext i32 %width to i64
  %rows = sext i32 %height to i64
  %line = sdiv i64 %index, %columns
  %row = srem i64 %line, %rows
  store i64 %row, ptr %out
  ret void
}
