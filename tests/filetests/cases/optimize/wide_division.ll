; A quotient and a remainder share one division, which is done in 32 bits when the operands turn out to fit.
; RUN: -mcpu=sm_80
; CHECK-NOT: rem.
; CHECK-DAG: div.u32
; CHECK-DAG: div.s64
; CHECK-NOT: {{rem\.|div\.}}
; CHECK: .entry known_to_fit
; CHECK-NOT: {{bra|div\..64}}
; LAUNCH: tested(i64 4000000000, i64 7, i64 [_ _] -> [3 571428571])
; LAUNCH: tested(i64 -17, i64 5, i64 [_ _] -> [-2 -3])
; LAUNCH: tested(i64 8589934593, i64 2, i64 [_ _] -> [1 4294967296])
; LAUNCH: known_to_fit(i32 -1, i32 2, i64 [_] -> [2147483647])
define ptx_kernel void @tested(i64 %a, i64 %b, ptr %out) {
  %remainder = srem i64 %a, %b
  store i64 %remainder, ptr %out
  %quotient = sdiv i64 %a, %b
  %second = getelementptr i64, ptr %out, i32 1
  store i64 %quotient, ptr %second
  ret void
}

define ptx_kernel void @known_to_fit(i32 %a, i32 %b, ptr %out) {
  %x = zext i32 %a to i64
  %y = zext i32 %b to i64
  %quotient = sdiv i64 %x, %y
  store i64 %quotient, ptr %out
  ret void
}
