; Ranges show `%i < %bound` of the first trip, but `%bound` is poison, so its `nuw` does not put it below `%n`.
; LAUNCH: count(i32 0, i32 0, i32 [0] -> [1])
define ptx_kernel void @count(i32 %x, i32 %y, ptr %out) {
entry:
  %n = and i32 %x, 63
  %small = and i32 %y, 7
  %negative = add i32 %small, -20
  %bound = sub nuw i32 %n, %negative
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %latch ]
  %is_inside = icmp ult i32 %i, %n
  br i1 %is_inside, label %latch, label %early
latch:
  store volatile i32 7, ptr %out
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %bound
  br i1 %more, label %loop, label %done
early:
  store i32 1, ptr %out
  ret void
done:
  store i32 2, ptr %out
  ret void
}
