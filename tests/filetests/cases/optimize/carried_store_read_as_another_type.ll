; A `float` overwrites the `int` that a trip has stored, and the next trip reads it with no type, as `memcpy` does.
; RUN: -mcpu=sm_80
; LAUNCH: punned(i64 3, i64 0, i32 [0 5 0 0] -> [0 5 0x3f800000 0x3f800000], i32 [_] -> [0x3f800000])
define ptx_kernel void @punned(i64 %n, i64 %zero, ptr %ints, ptr %out) {
entry:
  %floats = getelementptr i8, ptr %ints, i64 %zero
  br label %body
body:
  %i = phi i64 [ 1, %entry ], [ %next, %body ]
  %here = getelementptr i32, ptr %ints, i64 %i
  %x = load i32, ptr %here
  %after = getelementptr i32, ptr %here, i64 1
  store i32 7, ptr %after, !tbaa !3
  %next = add nuw nsw i64 %i, 1
  %same = getelementptr float, ptr %floats, i64 %next
  store float 1.0, ptr %same, !tbaa !5
  %again = icmp ult i64 %next, %n
  br i1 %again, label %body, label %done
done:
  store i32 %x, ptr %out
  ret void
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!2, !2, i64 0}
!4 = !{!"float", !1, i64 0}
!5 = !{!4, !4, i64 0}
