; RUN: -mcpu=sm_80
; CHECK: div.s32
; CHECK-NOT: div.s32
; LAUNCH: divide(i32 -7, i32 2, i32 [0 0] -> [-3 0])
; LAUNCH: divide(i32 7, i32 2, i32 [0 0] -> [0 3])
define ptx_kernel void @divide(i32 %a, i32 %b, ptr %out) {
entry:
  %is_negative = icmp slt i32 %a, 0
  br i1 %is_negative, label %below, label %above
below:
  %x = sdiv i32 %a, %b
  store volatile i32 %x, ptr %out
  ret void
above:
  %y = sdiv i32 %a, %b
  %second = getelementptr i32, ptr %out, i64 1
  store i32 %y, ptr %second
  ret void
}
