; An access does not take the pointer of one that never runs, in which a poison term cancels.
; LAUNCH: k(i8 [0*5] -> [99 0 99 0 99], i32 2147483647, i64 3, i64 100)
define ptx_kernel void @k(ptr %out, i32 %a, i64 %n, i64 %never) {
entry:
  %x = add nsw i32 %a, 1
  %X = sext i32 %x to i64
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i1, %latch ]
  %j = phi i64 [ 0, %entry ], [ %j1, %latch ]
  %c = icmp eq i64 %i, %never
  %u = sub i64 %j, %X
  %v = sub i64 %X, %i
  %p1 = getelementptr i8, ptr %out, i64 %u
  br i1 %c, label %latch, label %skip
skip:
  %never2 = icmp sgt i64 %i, %never
  br i1 %never2, label %rare, label %latch
rare:
  %A = getelementptr i8, ptr %p1, i64 %v
  store volatile i8 1, ptr %A
  br label %latch
latch:
  %d = sub i64 %j, %i
  %B = getelementptr i8, ptr %out, i64 %d
  store volatile i8 99, ptr %B
  %i1 = add i64 %i, 1
  %j1 = add i64 %j, 3
  %more = icmp slt i64 %i1, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
