; In `p->x += v->x; p->y += v->y` the types keep the fields apart, so each pair is one access.
; RUN: -mcpu=sm_80 -mattr=+ptx83
; CHECK: .entry fields
; CHECK: ld.global.v2
; CHECK: ld.global.v2
; CHECK: st.global.v2
; LAUNCH: fields(i64 0, i32 [1 2] -> [2 4])
define ptx_kernel void @fields(i64 %offset, ptr %p) {
  %v = getelementptr i8, ptr %p, i64 %offset
  %v_y = getelementptr i32, ptr %v, i32 1
  %p_y = getelementptr i32, ptr %p, i32 1
  %dx = load i32, ptr %v, align 8, !tbaa !3
  %x = load i32, ptr %p, align 8, !tbaa !3
  %new_x = add i32 %x, %dx
  store i32 %new_x, ptr %p, align 8, !tbaa !3
  %dy = load i32, ptr %v_y, !tbaa !4
  %y = load i32, ptr %p_y, !tbaa !4
  %new_y = add i32 %y, %dy
  store i32 %new_y, ptr %p_y, !tbaa !4
  ret void
}

; The last load may read the first store, which has waited for its neighbour until after the first load.
; LAUNCH: crossed(i64 0, i32 [1 2 0 0] -> [10 2 7 9])
define ptx_kernel void @crossed(i64 %offset, ptr %p) {
  %v = getelementptr i8, ptr %p, i64 %offset
  %v1 = getelementptr i32, ptr %v, i32 1
  %v2 = getelementptr i32, ptr %v, i32 2
  %p2 = getelementptr i32, ptr %p, i32 2
  %p3 = getelementptr i32, ptr %p, i32 3
  store i32 7, ptr %p2, align 8, !tbaa !3
  %a = load i32, ptr %v, align 16, !tbaa !4
  store i32 9, ptr %p3, !tbaa !6
  %b = load i32, ptr %v1, !tbaa !4
  %c = load i32, ptr %v2, !tbaa !3
  %both = add i32 %a, %b
  %sum = add i32 %both, %c
  store i32 %sum, ptr %p
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"pair", !1, i64 0, !1, i64 4}
!3 = !{!2, !1, i64 0}
!4 = !{!2, !1, i64 4}
!5 = !{!"float", !0, i64 0}
!6 = !{!5, !5, i64 0}
