; The inner loop's test is the outer loop's way back. Each keeps its own hint: the inner is unrolled, the outer is not.
; RUN: -mcpu=sm_80
; CHECK: nounroll
; CHECK: st.volatile
; CHECK: st.volatile
; CHECK-NOT: st.volatile
; LAUNCH: nest(i32 [9] -> [3])
define ptx_kernel void @nest(ptr %out) {
entry:
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %inner ]
  %i.next = add i32 %i, 1
  %rows = icmp slt i32 %i, 3
  br i1 %rows, label %inner, label %done
inner:
  %j = phi i32 [ 0, %outer ], [ %j.next, %body ]
  %columns = icmp slt i32 %j, 2
  br i1 %columns, label %body, label %outer, !llvm.loop !0
body:
  %sum = add i32 %i, %j
  store volatile i32 %sum, ptr %out
  %j.next = add i32 %j, 1
  br label %inner, !llvm.loop !2
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.full"}
