; In a walk round a polygon, one trip's `a[(i + 1) % n]` is the next one's `a[i]`.
; RUN: -mcpu=sm_80
; CHECK: nounroll
; CHECK: ld.global
; CHECK-NOT: ld.global
; LAUNCH: ring(i32 3, i32 [2 3 5], i32 [_] -> [31])
; LAUNCH: ring(i32 1, i32 [2 3 5], i32 [_] -> [4])
define ptx_kernel void @ring(i32 %n, ptr %a, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %next = add nsw i32 %i, 1
  %is_last = icmp eq i32 %next, %n
  %j = select i1 %is_last, i32 0, i32 %next
  %here = getelementptr inbounds i32, ptr %a, i32 %i
  %there = getelementptr inbounds i32, ptr %a, i32 %j
  %x = load i32, ptr %here
  %y = load i32, ptr %there
  %product = mul i32 %x, %y
  %more = add i32 %sum, %product
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  store i32 %more, ptr %out
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
