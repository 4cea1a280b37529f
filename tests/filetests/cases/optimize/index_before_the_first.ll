; Only the first trip wraps Python's `a[i - 1]`, so the loop after it has no selection.
; RUN: -mcpu=sm_80
; CHECK-NOT: selp
; LAUNCH: k(i64 3, i32 [1 20 300], i32 [0 0 0] -> [300 1 20])
define ptx_kernel void @k(i64 %length, ptr %in, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %before = add nsw i64 %i, -1
  %is_negative = icmp slt i64 %before, 0
  %wrapped = add i64 %before, %length
  %index = select i1 %is_negative, i64 %wrapped, i64 %before
  %from = getelementptr i32, ptr %in, i64 %index
  %x = load i32, ptr %from
  %to = getelementptr i32, ptr %out, i64 %i
  store i32 %x, ptr %to
  %next = add nsw i64 %i, 1
  %again = icmp slt i64 %next, %length
  br i1 %again, label %loop, label %done
done:
  ret void
}
