; A sum in memory is not loaded again on each trip. Its stores stay, since the input may be the same memory.
; RUN: -mcpu=sm_80
; CHECK: nounroll
; CHECK: ld.global
; CHECK-NOT: ld.global
; LAUNCH: k(i32 3, i32 1, i32 [1 2 4] -> [1 10 4])
define ptx_kernel void @k(i32 %n, i32 %place, ptr %all) {
entry:
  %sum.at = getelementptr i32, ptr %all, i32 %place
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %all, i32 %i
  %term = load i32, ptr %at
  %sum = load i32, ptr %sum.at
  %more = add i32 %sum, %term
  store i32 %more, ptr %sum.at
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done, !llvm.loop !0
done:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
