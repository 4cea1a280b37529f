; A store with no type stands between two that TBAA calls apart, although it changes no bit.
; LAUNCH: scalar(i32 [0 0 0] -> [7 7 7], i64 0, i64 0, i32 7)
; LAUNCH: vector(i32 [0*12] -> [7 7 7 7 7 7 7 7 7 7 7 7], i64 0, i64 0, i32 7)
define ptx_kernel void @scalar(ptr %p, i64 %i, i64 %j, i32 %x) {
  %q = getelementptr i32, ptr %p, i64 %i
  %r = getelementptr i32, ptr %p, i64 %j
  store float 1.0, ptr %p, !tbaa !5
  store i32 %x, ptr %q, !tbaa !4
  %seen = load i32, ptr %r, !tbaa !4
  store i32 %x, ptr %q
  %f = load float, ptr %p, !tbaa !5
  %o = getelementptr i32, ptr %p, i64 1
  store float %f, ptr %o
  %o2 = getelementptr i32, ptr %p, i64 2
  store i32 %seen, ptr %o2
  ret void
}
define ptx_kernel void @vector(ptr %p, i64 %i, i64 %j, i32 %x) {
  %q = getelementptr <4 x i32>, ptr %p, i64 %i
  %r = getelementptr <4 x i32>, ptr %p, i64 %j
  %a = insertelement <4 x i32> poison, i32 %x, i32 0
  %v = shufflevector <4 x i32> %a, <4 x i32> poison, <4 x i32> zeroinitializer
  store <4 x float> zeroinitializer, ptr %p, !tbaa !5
  store <4 x i32> %v, ptr %q, !tbaa !4
  %seen = load <4 x i32>, ptr %r, !tbaa !4
  store <4 x i32> %v, ptr %q
  %f = load <4 x float>, ptr %p, !tbaa !5
  %o = getelementptr i32, ptr %p, i64 4
  store <4 x float> %f, ptr %o
  %o2 = getelementptr i32, ptr %p, i64 8
  store <4 x i32> %seen, ptr %o2
  ret void
}
!0 = !{!"Simple C++ TBAA"}
!1 = !{!"omnipotent char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
