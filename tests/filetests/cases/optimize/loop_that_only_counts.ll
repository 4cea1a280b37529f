; Its counters take their last values at once.
; RUN: -mcpu=sm_80
; CHECK-NOT: bra
; LAUNCH: count(i32 2, i32 7, i64 [_] -> [115])
; LAUNCH: count(i32 7, i32 2, i64 [_] -> [103])
define ptx_kernel void @count(i32 %first, i32 %n, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %total = phi i64 [ 100, %entry ], [ %more, %loop ]
  %more = add i64 %total, 3
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  store i64 %more, ptr %out
  ret void
}
