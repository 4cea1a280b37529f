; A switch is as large as its cases, so this loop is too large to unroll.
; CHECK: ld.volatile
; CHECK-NOT: ld.volatile
define void @f(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %step ]
  %x = load volatile i32, ptr %p
  switch i32 %x, label %step [
    i32 0, label %hit  i32 7, label %hit  i32 14, label %hit  i32 21, label %hit
    i32 28, label %hit  i32 35, label %hit  i32 42, label %hit  i32 49, label %hit
    i32 56, label %hit  i32 63, label %hit  i32 70, label %hit  i32 77, label %hit
    i32 84, label %hit  i32 91, label %hit  i32 98, label %hit  i32 105, label %hit
    i32 112, label %hit  i32 119, label %hit  i32 126, label %hit  i32 133, label %hit
  ]
hit:
  store i32 1, ptr %p
  br label %step
step:
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 60
  br i1 %again, label %loop, label %done
done:
  ret void
}
