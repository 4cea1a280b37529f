; A struct that has the name of a scalar inside it is still a struct.
; RUN: -mcpu=sm_80
; LAUNCH: k(i32 [0 0] -> [2 2], i32 0)
define ptx_kernel void @k(ptr %p, i32 %i) {
  %q = getelementptr i32, ptr %p, i32 %i
  store i32 1, ptr %p, !tbaa !10
  store i32 2, ptr %q, !tbaa !11
  %v = load i32, ptr %p, !tbaa !10
  %o = getelementptr i32, ptr %p, i32 1
  store i32 %v, ptr %o
  ret void
}
!0 = !{!"root"}
!1 = !{!"x", !0, i64 0}
!2 = !{!"Inner", !1, i64 0, !1, i64 4}
!3 = !{!"x", !2, i64 0, !1, i64 8}
!4 = !{!"Outer", !3, i64 0, !1, i64 12}
!10 = !{!4, !1, i64 0}
!11 = !{!2, !1, i64 0}
