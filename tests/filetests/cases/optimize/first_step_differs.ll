; The first trip of Rust's `step_by` runs before the loop.
; RUN: -mcpu=sm_80
; CHECK-NOT: selp
; LAUNCH: steps(i32 5, i32 [9 9 9 9 9 9 9] -> [0 9 9 3 9 9 6])
define ptx_kernel void @steps(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %is_first = phi i1 [ true, %entry ], [ false, %loop ]
  %skipped = select i1 %is_first, i32 0, i32 2
  %index = add i32 %i, %skipped
  %address = getelementptr i32, ptr %p, i32 %index
  store i32 %index, ptr %address
  %next = add i32 %index, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
