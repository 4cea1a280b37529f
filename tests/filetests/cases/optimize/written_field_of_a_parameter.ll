; A field that is changed and never loaded again leaves a `byval` parameter in parameter space.
; RUN: -mcpu=sm_80
; CHECK-LABEL: clamped
; CHECK-NOT: .local
; CHECK-LABEL: same_type
; CHECK: st.local
; LAUNCH: clamped(i32 [_] -> [2], i32 {1 2 9})
; LAUNCH: same_type(i32 [_] -> [1], i32 {1 2 9}, i32 2)
define ptx_kernel void @clamped(ptr %out, ptr byval({ [2 x float], i32 }) align 4 %p) {
  %field = getelementptr i8, ptr %p, i64 8
  %n = load i32, ptr %field, !tbaa !3
  %least = call i32 @llvm.smin.i32(i32 %n, i32 1)
  store i32 %least, ptr %field, !tbaa !3
  %element = getelementptr float, ptr %p, i32 %least
  %x = load float, ptr %element, !tbaa !4
  store float %x, ptr %out
  ret void
}
define ptx_kernel void @same_type(ptr %out, ptr byval({ [2 x float], i32 }) align 4 %p, i32 %index) {
  %field = getelementptr i8, ptr %p, i64 8
  store i32 1, ptr %field, !tbaa !3
  %element = getelementptr i32, ptr %p, i32 %index
  %x = load i32, ptr %element, !tbaa !3
  store i32 %x, ptr %out
  ret void
}
!0 = !{!"root"}
!1 = !{!"int", !0}
!2 = !{!"float", !0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
