; It takes 32 bits even where the least number meets -1.
; CHECK-NOT: rem.s64
; LAUNCH: k(i32 -2147483648, i32 -1, i64 [_] -> [0])
; LAUNCH: k(i32 -7, i32 -2147483648, i64 [_] -> [-7])
; LAUNCH: k(i32 -2147483648, i32 -2147483648, i64 [_] -> [0])
; LAUNCH: k(i32 7, i32 -4, i64 [_] -> [3])
define ptx_kernel void @k(i32 %x, i32 %y, ptr %out) {
  %a = sext i32 %x to i64
  %b = sext i32 %y to i64
  %r = srem i64 %a, %b
  store i64 %r, ptr %out
  ret void
}
