; A field is apart from the others of its struct and from those of an unrelated one, though all are `int`s.
; RUN: -mcpu=sm_80
; CHECK: .entry apart
; CHECK-NOT: ld.global
; CHECK: .entry
; LAUNCH: apart(i32 [0], i32 [0] -> [2], i32 [0] -> [3], i32 [0] -> [1])
define ptx_kernel void @apart(ptr %p, ptr %q, ptr %r, ptr %out) {
  store i32 1, ptr %p, !tbaa !10
  store i32 2, ptr %q, !tbaa !11
  store i32 3, ptr %r, !tbaa !12
  %x = load i32, ptr %p, !tbaa !10
  store i32 %x, ptr %out
  store i32 0, ptr %p
  ret void
}

; It meets itself in a struct around its own, a plain `int`, and a second spelling of its struct or of `int`.
; LAUNCH: same(i64 0, i32 [0] -> [5], i32 [0 0 0 0] -> [2 3 4 5])
define ptx_kernel void @same(i64 %zero, ptr %p, ptr %out) {
  %q = getelementptr i8, ptr %p, i64 %zero
  store i32 1, ptr %p, !tbaa !11
  store i32 2, ptr %q, !tbaa !13
  %a = load i32, ptr %p, !tbaa !11
  store i32 3, ptr %q, !tbaa !14
  %b = load i32, ptr %p, !tbaa !11
  store i32 4, ptr %q, !tbaa !15
  %c = load i32, ptr %p, !tbaa !11
  store i32 5, ptr %q, !tbaa !16
  %d = load i32, ptr %p, !tbaa !11
  %one = insertelement <4 x i32> poison, i32 %a, i32 0
  %two = insertelement <4 x i32> %one, i32 %b, i32 1
  %three = insertelement <4 x i32> %two, i32 %c, i32 2
  %all = insertelement <4 x i32> %three, i32 %d, i32 3
  store <4 x i32> %all, ptr %out
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"pair", !1, i64 0, !1, i64 4}
!3 = !{!"other", !1, i64 0}
!4 = !{!"outer", !1, i64 0, !2, i64 8}
!5 = !{!"pair", !1, i64 0, !1, i64 4}
!6 = !{!"int", !0, i64 0}
!10 = !{!2, !1, i64 0}
!11 = !{!2, !1, i64 4}
!12 = !{!3, !1, i64 0}
!13 = !{!4, !1, i64 12}
!14 = !{!1, !1, i64 0}
!15 = !{!5, !1, i64 4}
!16 = !{!6, !1, i64 0}
