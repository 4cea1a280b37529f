; A load is reused past a store of another type or scope, and not past a barrier or a store of `char`.
; RUN: -mcpu=sm_80
; CHECK: .entry by_type
; CHECK: ld.global.b32
; CHECK-NOT: ld.global
; CHECK: st.global.u8
; CHECK: ld.global.b32
; CHECK: bar.sync
; CHECK: ld.global.b32
; CHECK: .entry by_scope
; CHECK: ld.global.b32
; CHECK-NOT: ld.global
; LAUNCH: by_type(i32 [5] -> [20], f32 [_] -> [1], i8 [_] -> [0])
; LAUNCH: by_scope(i32 [5] -> [10], i32 [_] -> [1])
define ptx_kernel void @by_type(ptr %ints, ptr %floats, ptr %bytes) {
  %a = load i32, ptr %ints, !tbaa !4
  store float 1.0, ptr %floats, !tbaa !5
  %b = load i32, ptr %ints, !tbaa !4
  store i8 0, ptr %bytes, !tbaa !6
  %c = load i32, ptr %ints, !tbaa !4
  call void @llvm.nvvm.barrier0()
  %d = load i32, ptr %ints, !tbaa !4
  %ab = add i32 %a, %b
  %cd = add i32 %c, %d
  %all = add i32 %ab, %cd
  store i32 %all, ptr %ints, !tbaa !4
  ret void
}

define ptx_kernel void @by_scope(ptr %first, ptr %second) {
  %a = load i32, ptr %first, !alias.scope !9
  store i32 1, ptr %second, !noalias !9
  %b = load i32, ptr %first, !alias.scope !9
  %sum = add i32 %a, %b
  store i32 %sum, ptr %first, !alias.scope !9
  ret void
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!2, !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!1, !1, i64 0}
!7 = !{!"domain"}
!8 = !{!"scope", !7}
!9 = !{!8}
