; Bitcode keeps a node that one body names in that body, and the next numbers its own alike.
; After a change: llvm-as-22 tags.ll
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

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"long", !1, i64 0}
!3 = !{!"double", !1, i64 0}
!4 = !{!"any pointer", !1, i64 0}
!5 = !{!"p1 int", !4, i64 0}
!10 = !{!2, !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!4, !4, i64 0}
!13 = !{!5, !5, i64 0}
