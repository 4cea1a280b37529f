; The loop's test and the code after the loop share an address. Rotation gives it a phi, which must not hide the object.
; RUN: -mcpu=sm_80 -O2 --print-after=counters
; CHECK-NOT: ptr = phi
; CHECK: .entry
; LAUNCH: add_up(i32 [0 5] -> [0 8], i64 1, i32 3)
define ptx_kernel void @add_up(ptr noalias %sums, i64 %row, i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %add ]
  %place = getelementptr i32, ptr %sums, i64 %row
  %goes_on = icmp slt i32 %i, %n
  br i1 %goes_on, label %add, label %done
add:
  %old = load i32, ptr %place
  %new = add i32 %old, %i
  store i32 %new, ptr %place
  %next = add i32 %i, 1
  br label %test
done:
  ret void
}
