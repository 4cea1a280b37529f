; A counter that is stepped before its last use would need a copy in each trip.
; RUN: -mcpu=sm_80 -O1
; CHECK: st.volatile
; CHECK: add.s32 {{.*}}, 1;
; LAUNCH: last_odd(i32 5, i32 [0] -> [3])
define ptx_kernel void @last_odd(i32 %n, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %next = add i32 %i, 1
  %is_odd = trunc i32 %i to i1
  br i1 %is_odd, label %write, label %latch
write:
  store volatile i32 %i, ptr %out
  br label %latch
latch:
  %goes_on = icmp slt i32 %next, %n
  br i1 %goes_on, label %loop, label %done
done:
  ret void
}
