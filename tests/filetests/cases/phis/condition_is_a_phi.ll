; The branch tests the phi's old value, though the copy for the next round comes before it.
; LAUNCH: delayed(i32 3, i32 [_] -> [4])
define ptx_kernel void @delayed(i32 %limit, ptr %out) {
entry:
  br label %loop
loop:
  %again = phi i1 [ true, %entry ], [ %below, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %below = icmp ult i32 %next, %limit
  br i1 %again, label %loop, label %done
done:
  store i32 %next, ptr %out
  ret void
}
