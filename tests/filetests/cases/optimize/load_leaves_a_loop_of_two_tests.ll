; A loop that tests twice before it loads gets both tests before it, so the load is made once, and only if a trip is.
; RUN: -mcpu=sm_80
; CHECK: ld.global
; CHECK: $L{{[0-9]+}}:
; CHECK-NOT: ld.global
; LAUNCH: k(i32 [5], i32 [0] -> [15], i32 3, i32 100)
; LAUNCH: k(i32 [5], i32 [0] -> [10], i32 9, i32 7)
; LAUNCH: k(i64 0, i32 [9] -> [0], i32 3, i32 0)
; LAUNCH: k(i64 0, i32 [9] -> [0], i32 0, i32 3)
define ptx_kernel void @k(ptr %step, ptr %out, i32 %trips, i32 %limit) {
entry:
  br label %first
first:
  %trip = phi i32 [ 0, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %more, %body ]
  %has_trips = icmp slt i32 %trip, %trips
  br i1 %has_trips, label %second, label %done
second:
  %has_room = icmp slt i32 %sum, %limit
  br i1 %has_room, label %body, label %done
body:
  %added = load i32, ptr %step
  %more = add i32 %sum, %added
  %next = add i32 %trip, 1
  br label %first
done:
  store i32 %sum, ptr %out
  ret void
}
