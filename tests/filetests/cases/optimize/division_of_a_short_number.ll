; Outside loops, an unsigned dividend of 32 bits is never divided in 64, and neither is its quotient.
; RUN: -mcpu=sm_80
; CHECK-NOT: {{(div|rem).u64}}
; LAUNCH: k(i32 100, i64 7, i64 4, i64 [0 0 0] -> [14 2 2])
; LAUNCH: k(i32 -1, i64 4294967295, i64 4294967297, i64 [0 0 0] -> [1 0 1])
; LAUNCH: k(i32 -1, i64 4294967296, i64 -1, i64 [9 9 9] -> [0 4294967295 0])
define ptx_kernel void @k(i32 %thread, i64 %width, i64 %height, ptr %out) {
  %index = zext i32 %thread to i64
  %rows = udiv i64 %index, %width
  %column = urem i64 %index, %width
  %frozen = freeze i64 %rows
  %row = urem i64 %frozen, %height
  store i64 %rows, ptr %out
  %second = getelementptr i64, ptr %out, i32 1
  store i64 %column, ptr %second
  %third = getelementptr i64, ptr %out, i32 2
  store i64 %row, ptr %third
  ret void
}
