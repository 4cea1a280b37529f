; A phi that lags a counter is still defined in the trip in which that counter is poison.
; RUN: -mcpu=sm_80
; LAUNCH: lag(i32 24, i32 [_] -> [1])
define ptx_kernel void @lag(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 2147483640, %entry ], [ %j, %loop ]
  %j = phi i32 [ 2147483641, %entry ], [ %next, %loop ]
  %time = phi i32 [ 0, %entry ], [ %later, %loop ]
  %is_greatest = icmp eq i32 %i, 2147483647
  %word = zext i1 %is_greatest to i32
  store volatile i32 %word, ptr %p
  %next = add nsw i32 %j, 1
  %later = add i32 %time, 3
  %again = icmp ne i32 %later, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
