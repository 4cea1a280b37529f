; Storing the same bits as an `int` makes a `float` one, so the store is not idle.
; RUN: -mcpu=sm_80
; LAUNCH: k(i32 [0 2 0] -> [2 0x3f800000 0x3f800000], i32 1)
define ptx_kernel void @k(ptr %p, i32 %n) {
  %square = mul i32 %n, %n
  %read = getelementptr i32, ptr %p, i32 %square
  %written = getelementptr i32, ptr %p, i32 %n
  %one = getelementptr i32, ptr %p, i32 1
  %old = load i32, ptr %read, !tbaa !3
  store float 1.0, ptr %written, !tbaa !4
  %bits = load i32, ptr %one
  store i32 %bits, ptr %one, !tbaa !3
  %new = load i32, ptr %read, !tbaa !3
  store i32 %old, ptr %p
  %two = getelementptr i32, ptr %p, i32 2
  store i32 %new, ptr %two
  ret void
}
!0 = !{!"root"}
!1 = !{!"int", !0}
!2 = !{!"float", !0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
