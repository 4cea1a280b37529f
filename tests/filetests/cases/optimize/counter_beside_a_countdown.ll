; Numba's `range` counts up with no flag, beside a countdown. From zero the index cannot wrap, so the test for a negative
; one goes. With a longer step it can, and the test stays.
; CHECK: .entry from_zero
; CHECK-NOT: selp
; CHECK: .entry in_long_steps
; LAUNCH: from_zero(i64 5, i64 [_] -> [10])
; LAUNCH: in_long_steps(i64 4, i64 [_] -> [2])
define ptx_kernel void @from_zero(i64 %n, ptr %out) {
entry:
  %any = icmp sgt i64 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i64 [ 0, %entry ], [ %up, %loop ]
  %left = phi i64 [ %n, %entry ], [ %down, %loop ]
  %sum = phi i64 [ 0, %entry ], [ %more, %loop ]
  %is_negative = icmp slt i64 %i, 0
  %from_end = add i64 %i, %n
  %index = select i1 %is_negative, i64 %from_end, i64 %i
  %more = add i64 %sum, %index
  store i64 %more, ptr %out
  %up = add i64 %i, 1
  %down = add nsw i64 %left, -1
  %again = icmp sgt i64 %down, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}

define ptx_kernel void @in_long_steps(i64 %n, ptr %out) {
entry:
  %any = icmp sgt i64 %n, 0
  br i1 %any, label %loop, label %done
loop:
  %i = phi i64 [ 0, %entry ], [ %up, %loop ]
  %left = phi i64 [ %n, %entry ], [ %down, %loop ]
  %count = phi i64 [ 0, %entry ], [ %more, %loop ]
  %is_negative = icmp slt i64 %i, 0
  %one = zext i1 %is_negative to i64
  %more = add i64 %count, %one
  store i64 %more, ptr %out
  %up = add i64 %i, 4611686018427387904
  %down = add nsw i64 %left, -1
  %again = icmp sgt i64 %down, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}
