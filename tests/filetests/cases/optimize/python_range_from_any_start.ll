; A loop that wraps negative indices has a twin without that, for a natural start.
; RUN: -mcpu=sm_80
; CHECK: nounroll
; LAUNCH: k(i32 1, i32 3, i64 4, i32 [1 20 300 4000] -> [4320 20 300 4000])
; LAUNCH: k(i32 -2, i32 3, i64 4, i32 [1 20 300 4000] -> [4301 20 300 4000])
; LAUNCH: k(i32 2, i32 0, i64 4, i32 [1 20 300 4000] -> [300 20 300 4000])
define ptx_kernel void @k(i32 %start, i32 %count, i64 %length, ptr %all) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %left = phi i32 [ %count, %entry ], [ %fewer, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %wide = sext i32 %i to i64
  %is_negative = icmp slt i64 %wide, 0
  %lap = select i1 %is_negative, i64 %length, i64 0
  %index = add i64 %wide, %lap
  %at = getelementptr i32, ptr %all, i64 %index
  %term = load i32, ptr %at
  %more = add i32 %sum, %term
  %next = add i32 %i, 1
  %fewer = add nsw i32 %left, -1
  %again = icmp sgt i32 %fewer, 0
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %all
  ret void
}
