; A test of `i + 3` at the end of a trip says nothing of `i + 2` in a trip that leaves before it.
; RUN: -mcpu=sm_80
; LAUNCH: early(i32 2147483647, i32 9, i32 [0] -> [-536870911])
define ptx_kernel void @early(i32 %any, i32 %n, ptr %p) {
entry:
  %start = and i32 %any, 2147483647
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %latch ]
  %next = add i32 %i, 2
  %x = load volatile i32, ptr %p
  %leaves = icmp eq i32 %x, 0
  br i1 %leaves, label %early, label %latch
latch:
  store volatile i32 %i, ptr %p
  %ahead = add nsw i32 %i, 3
  %again = icmp slt i32 %ahead, %n
  br i1 %again, label %loop, label %done
early:
  %quarter = sdiv i32 %next, 4
  store i32 %quarter, ptr %p
  ret void
done:
  ret void
}
