; A field is an `int` only where it is read as one, so a load that leaves its arm loses that type.
; RUN: -mcpu=sm_80
; LAUNCH: k(i32 {5 0 0 0}, i32 -1, i32 0, i32 2, i32 [0] -> [1065353216])
define ptx_kernel void @k(ptr byval([4 x i32]) align 4 %s, i32 %tag, i32 %i, i32 %n, ptr %out) {
entry:
  %e = getelementptr float, ptr %s, i32 %i
  br label %loop
loop:
  %k = phi i32 [ 0, %entry ], [ %k1, %join ]
  %sum = phi i32 [ 0, %entry ], [ %q, %join ]
  %f = sitofp i32 %k to float
  store float %f, ptr %e, align 4, !tbaa !4
  %c = icmp eq i32 %tag, %k
  br i1 %c, label %arm, label %join
arm:
  %v = load i32, ptr %s, align 4, !tbaa !3
  br label %join
join:
  %p = phi i32 [ %v, %arm ], [ 0, %loop ]
  %w = load i32, ptr %s, align 4
  %r = add i32 %w, %p
  %q = add i32 %r, %sum
  %k1 = add i32 %k, 1
  %more = icmp slt i32 %k1, %n
  br i1 %more, label %loop, label %done
done:
  store i32 %q, ptr %out
  ret void
}
!9 = !{!"Simple C++ TBAA"}
!0 = !{!"omnipotent char", !9, i64 0}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
