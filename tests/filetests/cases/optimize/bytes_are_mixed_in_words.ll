; Arithmetic that LLVM has narrowed to 16 bits is done in 32, and still wraps at 16.
; RUN: -mcpu=sm_80
; CHECK-NOT: {{[usb]16}}
; LAUNCH: k(i8 [10 20] -> [22 20])
; LAUNCH: k(i8 [-1 -1] -> [94 -1])
define ptx_kernel void @k(ptr %p) {
  %second = getelementptr i8, ptr %p, i32 1
  %a = load i8, ptr %p
  %b = load i8, ptr %second
  %wide_a = zext i8 %a to i16
  %wide_b = zext i8 %b to i16
  %part_a = mul i16 %wide_a, 129
  %part_b = mul i16 %wide_b, 223
  %sum = add i16 %part_a, %part_b
  %mean = lshr i16 %sum, 8
  %byte = trunc i16 %mean to i8
  store i8 %byte, ptr %p
  ret void
}
