; Numba checks that a slice is as long as a tuple, and then loops over the slice.
; RUN: -mcpu=sm_80
; CHECK: bra
; CHECK-NOT: bra
; LAUNCH: triple(i64 3, i64 [9 9 9 9] -> [0 1 2 9])
; LAUNCH: triple(i64 4, i64 [9 9 9 9])
define ptx_kernel void @triple(i64 %n, ptr %p) {
entry:
  %is_wrong = icmp ne i64 %n, 3
  br i1 %is_wrong, label %done, label %fits
fits:
  br label %loop
loop:
  %i = phi i64 [ 0, %fits ], [ %next, %loop ]
  %address = getelementptr i64, ptr %p, i64 %i
  store i64 %i, ptr %address
  %next = add nsw i64 %i, 1
  %again = icmp slt i64 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
