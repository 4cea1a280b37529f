; Two nodes of TBAA with the same name and parent are one type, so their accesses may meet.
; LAUNCH: twins(i64 0, i32 [9] -> [2], i32 [9] -> [2])
define ptx_kernel void @twins(i64 %distance, ptr %p, ptr %out) {
  %q = getelementptr i32, ptr %p, i64 %distance
  store i32 1, ptr %p, !tbaa !1
  store i32 2, ptr %q, !tbaa !2
  %last = load i32, ptr %p, !tbaa !1
  store i32 %last, ptr %out
  ret void
}

!0 = !{!"root"}
!1 = !{!3, !3, i64 0}
!2 = !{!4, !4, i64 0}
!3 = !{!"int", !0, i64 0}
!4 = !{!"int", !0, i64 0}
