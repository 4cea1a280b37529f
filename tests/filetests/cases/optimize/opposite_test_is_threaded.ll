; `%n > 0` settles `%n < 1` either way, so the second branch goes.
; RUN: -mcpu=sm_80 -O2
; CHECK: setp
; CHECK-NOT: setp
; LAUNCH: first(i64 1, i32 [7 0] -> [7 7])
; LAUNCH: first(i64 0, i32 [7 0])
define ptx_kernel void @first(i64 %n, ptr %p) {
entry:
  %has_any = icmp sgt i64 %n, 0
  br i1 %has_any, label %read, label %merge
read:
  %loaded = load i32, ptr %p
  br label %merge
merge:
  %value = phi i32 [ 0, %entry ], [ %loaded, %read ]
  %is_empty = icmp slt i64 %n, 1
  br i1 %is_empty, label %done, label %write
write:
  %next = getelementptr i32, ptr %p, i64 1
  store i32 %value, ptr %next
  br label %done
done:
  ret void
}
