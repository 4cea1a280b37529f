; Two early returns share a branch, though each has a block of its own.
; RUN: -mcpu=sm_80
; CHECK: {{and|or}}.pred
; LAUNCH: inside(i32 1, i32 1, i32 [0] -> [1])
; LAUNCH: inside(i32 9, i32 1, i32 [0])
; LAUNCH: inside(i32 1, i32 9, i32 [0])
define ptx_kernel void @inside(i32 %x, i32 %y, ptr %out) {
entry:
  %is_right = icmp sgt i32 %x, 7
  br i1 %is_right, label %right, label %next
right:
  ret void
next:
  %is_below = icmp sgt i32 %y, 7
  br i1 %is_below, label %below, label %write
below:
  ret void
write:
  store i32 1, ptr %out
  ret void
}
