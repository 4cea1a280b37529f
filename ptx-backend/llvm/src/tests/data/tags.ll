; Bitcode keeps a node that one body names in that body, and the next numbers its own alike.
; After a change: llvm-as-22 tags.ll
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"

define i64 @unrelated(ptr %p, ptr %q) {
  store i64 1, ptr %p, !tbaa !10
  store double 2.0, ptr %q, !tbaa !11
  %read = load i64, ptr %p, !tbaa !10
  ret i64 %read
}

define i64 @related(ptr %p, ptr %q) {
  store i64 1, ptr %p, !tbaa !12
  store i64 2, ptr %q, !tbaa !13
  %read = load i64, ptr %p, !tbaa !12
  ret i64 %read
}

; Apart by their scopes, and by the types of their members.
define ptx_kernel void @scoped(ptr %p, ptr %q) {
  store i64 1, ptr %p, !alias.scope !30
  store i64 2, ptr %q, !noalias !30
  store i64 3, ptr %p, !alias.scope !32, !tbaa !14
  store double 4.0, ptr %q, !tbaa !15
  ret void
}

define ptx_kernel void @scoped_otherwise(ptr %p, ptr %q) {
  store i64 1, ptr %p, !alias.scope !33
  store i64 2, ptr %q, !noalias !34
  store i64 3, ptr %p, !alias.scope !34
  ret void
}

; A callee's scopes hold for one call only.
define void @scoped_callee(ptr %p, ptr %q) {
  store i64 1, ptr %p, !alias.scope !30
  store i64 2, ptr %q, !noalias !30
  ret void
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"long", !1, i64 0}
!3 = !{!"double", !1, i64 0}
!4 = !{!"any pointer", !1, i64 0}
!5 = !{!"p1 int", !4, i64 0}
!6 = !{!"pair", !2, i64 0, !3, i64 8}
!10 = !{!2, !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!4, !4, i64 0}
!13 = !{!5, !5, i64 0}
!14 = !{!6, !2, i64 0}
!15 = !{!6, !3, i64 8}
!20 = distinct !{!20, !"domain"}
!21 = distinct !{!21, !20, !"first"}
!22 = distinct !{!22, !20}
!23 = distinct !{!23, !20}
!24 = distinct !{!24, !20}
!30 = !{!21}
!32 = !{!21, !22}
!33 = !{!23}
!34 = !{!24}
