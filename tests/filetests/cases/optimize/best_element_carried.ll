; `if (a[i] > a[best]) best = i` keeps the best element in a register, unless the loop may write it.
; RUN: -mcpu=sm_80
; CHECK-LABEL: argmax
; CHECK: ld.global
; CHECK: nounroll
; CHECK: ld.global
; CHECK-NOT: ld.global
; CHECK-LABEL: clearing
; LAUNCH: argmax(i32 5, i32 [3 1 7 7 2], i32 [_] -> [2])
; LAUNCH: clearing(i32 5, i32 [3 1 7 7 2] -> [3 0 0 0 0], i32 [_] -> [4])
define internal void @search(i32 %n, ptr %a, ptr %out, i1 %clears) alwaysinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %latch ]
  %best = phi i32 [ 0, %entry ], [ %better, %latch ]
  %here = getelementptr inbounds i32, ptr %a, i32 %i
  %there = getelementptr inbounds i32, ptr %a, i32 %best
  %x = load i32, ptr %here
  %y = load i32, ptr %there
  %wins = icmp sgt i32 %x, %y
  %better = select i1 %wins, i32 %i, i32 %best
  br i1 %clears, label %clear, label %latch
clear:
  store i32 0, ptr %here
  br label %latch
latch:
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  store i32 %better, ptr %out
  ret void
}

define ptx_kernel void @argmax(i32 %n, ptr %a, ptr %out) {
  call void @search(i32 %n, ptr %a, ptr %out, i1 false)
  ret void
}

define ptx_kernel void @clearing(i32 %n, ptr %a, ptr %out) {
  call void @search(i32 %n, ptr %a, ptr %out, i1 true)
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
