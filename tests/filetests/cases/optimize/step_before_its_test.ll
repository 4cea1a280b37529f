; `j - 1` is natural where `j` has been found positive, though it was computed before that test.
; RUN: -mcpu=sm_80
; CHECK-NOT: 777
; LAUNCH: before(i64 0, i64 [_] -> [-1])
; LAUNCH: before(i64 1, i64 [_] -> [0])
define ptx_kernel void @before(i64 %j, ptr %out) {
entry:
  %less = add i64 %j, -1
  store volatile i64 %less, ptr %out
  %is_positive = icmp sgt i64 %j, 0
  br i1 %is_positive, label %use, label %done
use:
  %is_negative = icmp slt i64 %less, 0
  %index = select i1 %is_negative, i64 777, i64 %less
  store volatile i64 %index, ptr %out
  br label %done
done:
  ret void
}
