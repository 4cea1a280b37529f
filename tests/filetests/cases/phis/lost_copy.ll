; A phi that is read after its loop keeps the value of the last round, not that of the round that never ran.
; LAUNCH: lost_copy(i32 5, i32 [_] -> [4])
define ptx_kernel void @lost_copy(i32 %limit, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %limit
  br i1 %more, label %loop, label %done
done:
  store i32 %i, ptr %out
  ret void
}
