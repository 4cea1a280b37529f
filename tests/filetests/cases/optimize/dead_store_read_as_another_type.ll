; Memory may change its type: a store is read by a load of its own type, though the one that follows has another.
; LAUNCH: k(i32 [0 0], i64 0, i32 [0] -> [7])
define ptx_kernel void @k(ptr %p, i64 %index, ptr %out) {
  %same = getelementptr i32, ptr %p, i64 %index
  store i32 7, ptr %p, !tbaa !3
  %seen = load i32, ptr %same, !tbaa !3
  store float 0.0, ptr %p, !tbaa !4
  store i32 %seen, ptr %out
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
