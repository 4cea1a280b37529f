; A latch that only steps is folded into the test before it, so the loop takes one branch in each trip.
; RUN: -mcpu=sm_80
; CHECK-NOT: bra.uni
; LAUNCH: search(i32 [0 0 0 9 0], i32 [_] -> [3])
define ptx_kernel void @search(ptr %data, ptr %out) {
entry:
  br label %head
head:
  %element = phi ptr [ %data, %entry ], [ %following, %latch ]
  %index = phi i32 [ 0, %entry ], [ %next, %latch ]
  %value = load volatile i32, ptr %element
  %is_set = icmp ne i32 %value, 0
  br i1 %is_set, label %note, label %test
note:
  store volatile i32 %index, ptr %out
  br label %test
test:
  %next = add nuw i32 %index, 1
  %bound = or i32 %value, 1
  %is_done = icmp ult i32 %next, %bound
  br i1 %is_done, label %done, label %latch
latch:
  %following = getelementptr i32, ptr %element, i64 1
  br label %head
done:
  ret void
}
