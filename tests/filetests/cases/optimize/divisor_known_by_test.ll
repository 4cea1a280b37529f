; Behind a test for one divisor, the division is by that constant.
; RUN: -mcpu=sm_80
; CHECK-NOT: div.
; LAUNCH: k(i32 -17, i32 3, i32 [0] -> [-5])
; LAUNCH: k(i32 -17, i32 4, i32 [0] -> [0])
define ptx_kernel void @k(i32 %x, i32 %by, ptr %out) {
  %is_three = icmp eq i32 %by, 3
  br i1 %is_three, label %divide, label %done
divide:
  %third = sdiv i32 %x, %by
  store i32 %third, ptr %out
  br label %done
done:
  ret void
}
