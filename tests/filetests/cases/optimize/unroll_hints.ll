; A count makes so many copies, whatever the length. A loop that may not be unrolled keeps its one.
; RUN: -mcpu=sm_80
; CHECK: .entry by_three
; CHECK: st.volatile
; CHECK: st.volatile
; CHECK: st.volatile
; CHECK-NOT: st.volatile
; CHECK: .entry never
; CHECK: nounroll
; CHECK: st.volatile
; CHECK-NOT: st.volatile
; LAUNCH: by_three(i32 4, i32 [9*6] -> [0 1 2 3 9 9])
; LAUNCH: by_three(i32 6, i32 [9*6] -> [0 1 2 3 4 5])
; LAUNCH: never(i32 [9 9 9] -> [0 1 9])
define ptx_kernel void @by_three(i32 %n, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %out, i32 %i
  store volatile i32 %i, ptr %at
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

define ptx_kernel void @never(ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %out, i32 %i
  store volatile i32 %i, ptr %at
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 2
  br i1 %more, label %loop, label %done, !llvm.loop !2
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 3}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.disable"}
