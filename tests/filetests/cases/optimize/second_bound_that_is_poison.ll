; The first test ends the loop, so it does not matter that the second has a bound that has wrapped.
; LAUNCH: k(i64 [0] -> [21], i32 20, i32 3, i32 -100)
define ptx_kernel void @k(ptr %out, i32 %s, i32 %a, i32 %b) {
entry:
  %m = and i32 %a, 15
  %low = call i32 @llvm.smin.i32(i32 %b, i32 0)
  %n = add nsw i32 %low, -2147483640
  br label %loop
loop:
  %i = phi i32 [ %s, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 1
  %w = zext i32 %next to i64
  store volatile i64 %w, ptr %out
  %c1 = icmp slt i32 %next, %m
  %c2 = icmp slt i32 %next, %n
  %c = select i1 %c1, i1 %c2, i1 false
  br i1 %c, label %loop, label %done
done:
  ret void
}
