; `while (x &= x - 1)` and `while (x >>= 1)` are one instruction each. What is left of `x` is still right.
; RUN: -mcpu=sm_80
; CHECK-NOT: bra
; LAUNCH: ones(i32 0, i32 [_ _] -> [1 0])
; LAUNCH: ones(i32 1, i32 [_ _] -> [1 1])
; LAUNCH: ones(i32 44, i32 [_ _] -> [3 32])
; LAUNCH: ones(i32 -1, i32 [_ _] -> [32 0x80000000])
; LAUNCH: length(i64 0, i64 [_ _] -> [1 0])
; LAUNCH: length(i64 44, i64 [_ _] -> [6 1])
; LAUNCH: length(i64 -1, i64 [_ _] -> [64 1])
define ptx_kernel void @ones(i32 %word, ptr %out) {
entry:
  br label %loop
loop:
  %x = phi i32 [ %word, %entry ], [ %rest, %loop ]
  %count = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = add i32 %count, 1
  %less = add i32 %x, -1
  %rest = and i32 %less, %x
  %again = icmp ne i32 %rest, 0
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %out
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %x, ptr %second
  ret void
}

define ptx_kernel void @length(i64 %word, ptr %out) {
entry:
  br label %loop
loop:
  %x = phi i64 [ %word, %entry ], [ %rest, %loop ]
  %count = phi i64 [ 0, %entry ], [ %more, %loop ]
  %more = add i64 %count, 1
  %rest = lshr i64 %x, 1
  %is_over = icmp eq i64 %rest, 0
  br i1 %is_over, label %done, label %loop
done:
  store i64 %more, ptr %out
  %second = getelementptr i64, ptr %out, i32 1
  store i64 %x, ptr %second
  ret void
}
