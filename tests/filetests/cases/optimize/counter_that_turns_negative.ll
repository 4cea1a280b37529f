; A counter that starts natural and wraps is still tested.
; RUN: -mcpu=sm_80
; LAUNCH: k(i32 2147483646, i32 5, i32 [0] -> [23])
; LAUNCH: k(i32 2147483643, i32 5, i32 [0] -> [50])
; LAUNCH: k(i32 7, i32 5, i32 [0] -> [50])
define ptx_kernel void @k(i32 %start, i32 %count, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
  %left = phi i32 [ %count, %entry ], [ %fewer, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %is_negative = icmp slt i32 %i, 0
  %term = select i1 %is_negative, i32 1, i32 10
  %more = add i32 %sum, %term
  %next = add i32 %i, 1
  %fewer = add nsw i32 %left, -1
  %again = icmp sgt i32 %fewer, 0
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %out
  ret void
}
