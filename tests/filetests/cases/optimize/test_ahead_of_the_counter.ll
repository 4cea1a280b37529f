; `i + 3 < n` becomes a test of `i`, with a bound that does not wrap.
; RUN: -mcpu=sm_80
; CHECK: max.s32
; LAUNCH: fours(i32 12, i32 [_] -> [12])
; LAUNCH: fours(i32 11, i32 [_] -> [8])
; LAUNCH: fours(i32 -2147483647, i32 [_] -> [4])
define ptx_kernel void @fours(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i32 %i, 4
  store volatile i32 %next, ptr %p
  %last = add nsw i32 %i, 7
  %again = icmp slt i32 %last, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
