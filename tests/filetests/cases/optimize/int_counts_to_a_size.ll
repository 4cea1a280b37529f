; An `int` that counts up to a `size_t` is compared in 32 bits, whatever the bound.
; RUN: -mcpu=sm_80
; CHECK-NOT: setp.lt.u64
; CHECK: setp.le.s32
; LAUNCH: count(i64 5, i32 100, i32 [_] -> [5])
; LAUNCH: count(i64 0, i32 100, i32 [_] -> [1])
; LAUNCH: count(i64 4294967298, i32 7, i32 [_] -> [-7])
; LAUNCH: count(i64 -1, i32 7, i32 [_] -> [-7])
define ptx_kernel void @count(i64 %n, i32 %stop, ptr %out) {
entry:
  br label %head
head:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %stops = icmp eq i32 %i, %stop
  %minus = sub i32 0, %i
  br i1 %stops, label %done, label %body
body:
  %next = add nsw i32 %i, 1
  %wide = sext i32 %next to i64
  %again = icmp ult i64 %wide, %n
  br i1 %again, label %head, label %done
done:
  %result = phi i32 [ %minus, %head ], [ %next, %body ]
  store i32 %result, ptr %out
  ret void
}
