; `a && b || !a && !c` is one condition.
; RUN: -mcpu=sm_80
; CHECK: bra
; CHECK-NOT: bra
; LAUNCH: k(i32 1, i32 5, i32 [0] -> [7])
; LAUNCH: k(i32 1, i32 2, i32 [0] -> [0])
; LAUNCH: k(i32 0, i32 5, i32 [0] -> [0])
; LAUNCH: k(i32 0, i32 9, i32 [0] -> [7])
define ptx_kernel void @k(i32 %x, i32 %y, ptr %out) {
  %a = icmp ne i32 %x, 0
  br i1 %a, label %left, label %right
left:
  %b = icmp sgt i32 %y, 3
  br i1 %b, label %yes, label %no
right:
  %c = icmp slt i32 %y, 8
  br i1 %c, label %no, label %yes
yes:
  store i32 7, ptr %out
  br label %no
no:
  ret void
}
