; The exit of a loop with two bounds takes the counter on an edge from a cycle with two entries.
; RUN: -mcpu=sm_80
; LAUNCH: tangle(i32 3, i32 9, i32 [0] -> [3])
define ptx_kernel void @tangle(i32 %n, i32 %m, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %is_inside = icmp slt i32 %i, %n
  br i1 %is_inside, label %body, label %exit
body:
  %x = load volatile i32, ptr %p
  %is_large = icmp eq i32 %x, 1000
  br i1 %is_large, label %other, label %latch
latch:
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %m
  br i1 %again, label %loop, label %exit
exit:
  %result = phi i32 [ 77, %loop ], [ 77, %latch ], [ %i, %other ]
  store volatile i32 %result, ptr %p
  %y = load volatile i32, ptr %p
  %is_first = icmp eq i32 %y, 77
  br i1 %is_first, label %other, label %done
other:
  store volatile i32 5, ptr %p
  %z = load volatile i32, ptr %p
  %returns = icmp eq i32 %z, 5
  br i1 %returns, label %exit, label %done
done:
  ret void
}
