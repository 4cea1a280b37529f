; A signed division by `1 << n` is shifts, whatever the signs.
; RUN: -mcpu=sm_80
; CHECK-NOT: div.
; CHECK-NOT: rem.
; LAUNCH: k(i32 -13, i32 2, i32 [0 0 0] -> [-3 -1 60])
; LAUNCH: k(i32 13, i32 0, i32 [0 0 0] -> [13 0 13])
; LAUNCH: k(i32 -2147483648, i32 15, i32 [0 0 0] -> [-65536 0 0])
define ptx_kernel void @k(i32 %x, i32 %n, ptr %out) {
  %power = shl i32 1, %n
  %quotient = sdiv i32 %x, %power
  store i32 %quotient, ptr %out
  %rest = srem i32 %x, %power
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %rest, ptr %second
  %byte = and i32 %x, 255
  %short = and i32 %power, 65535
  %part = sdiv i32 %byte, %short
  %third = getelementptr i32, ptr %out, i32 2
  store i32 %part, ptr %third
  ret void
}
