; `k + r` is never negative for `k` in Numba's `range(-r, r + 1)`, so the test for an index from the end goes.
; RUN: -mcpu=sm_80 -O2
; CHECK-NOT: 12345
; LAUNCH: window(i64 1, i64 3, i64 [9 9 9] -> [-1 0 1])
define ptx_kernel void @window(i64 %r, i64 %trips, ptr %out) {
entry:
  %start = sub i64 0, %r
  %has_any = icmp sgt i64 %trips, 0
  br i1 %has_any, label %loop, label %done
loop:
  %k = phi i64 [ %start, %entry ], [ %next, %loop ]
  %left = phi i64 [ %trips, %entry ], [ %fewer, %loop ]
  %index = add i64 %k, %r
  %is_negative = icmp slt i64 %index, 0
  %from_end = add i64 %index, 12345
  %place = select i1 %is_negative, i64 %from_end, i64 %index
  %address = getelementptr i64, ptr %out, i64 %place
  store i64 %k, ptr %address
  %next = add i64 %k, 1
  %fewer = add nsw i64 %left, -1
  %goes_on = icmp sgt i64 %fewer, 0
  br i1 %goes_on, label %loop, label %done
done:
  ret void
}
