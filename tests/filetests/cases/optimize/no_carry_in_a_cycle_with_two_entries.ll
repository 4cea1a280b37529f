; The store in `%write` may run before the load in `%read`, though it comes later in the order of the blocks.
; RUN: -mcpu=sm_80
; LAUNCH: cycle(i64 4, i64 [0*5] -> [0 7 3 7 107], i64 [0*4] -> [0 7 3 7])
define ptx_kernel void @cycle(i64 %n, ptr %a, ptr noalias %seen) {
entry:
  br label %head
head:
  %i = phi i64 [ 1, %entry ], [ %next, %latch ]
  %here = getelementptr i64, ptr %a, i64 %i
  %is_odd = trunc i64 %i to i1
  br i1 %is_odd, label %write, label %read
write:
  %written = phi i64 [ 7, %head ], [ %more, %read ]
  store i64 %written, ptr %here
  br label %read
read:
  %count = phi i64 [ 0, %head ], [ %written, %write ]
  %x = load i64, ptr %here
  %more = add i64 %count, 1
  %stays = icmp ult i64 %more, %n
  br i1 %stays, label %write, label %latch
latch:
  %after = getelementptr i64, ptr %here, i64 1
  %sum = add i64 %x, 100
  store i64 %sum, ptr %after
  %note = getelementptr i64, ptr %seen, i64 %i
  store i64 %x, ptr %note
  %next = add nuw nsw i64 %i, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %head, label %done
done:
  ret void
}
