; Whenever `(0..=last).rev()` goes round, its flag is clear and its step is plain.
; RUN: -mcpu=sm_80
; CHECK-NOT: selp
; CHECK-NOT: or.pred
; LAUNCH: down(i32 2, i32 [9 9 9 9] -> [0 1 2 9])
; LAUNCH: down(i32 0, i32 [9 9 9 9] -> [0 9 9 9])
define ptx_kernel void @down(i32 %last, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %last, %entry ], [ %next, %loop ]
  %was_spent = phi i1 [ false, %entry ], [ %is_spent, %loop ]
  %has_more = icmp ne i32 %i, 0
  %less = add i32 %i, -1
  %next = select i1 %has_more, i32 %less, i32 %i
  %is_last = icmp eq i32 %i, 0
  %is_spent = or i1 %is_last, %was_spent
  %address = getelementptr i32, ptr %p, i32 %i
  store i32 %i, ptr %address
  br i1 %is_spent, label %done, label %loop
done:
  ret void
}
