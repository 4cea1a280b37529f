; The bytes of a struct are not put together only to be taken apart, and those that nothing uses are not loaded.
; RUN: -mcpu=sm_80
; CHECK: ld.global.{{[ub]}}8
; CHECK-NEXT: ld.global.{{[ub]}}8
; CHECK-NOT: {{ld\.|prmt|shl}}
; LAUNCH: red_and_blue(i8 [1 2 4 8] -> [5 2 4 8])
define ptx_kernel void @red_and_blue(ptr %pixel) {
  %copy = alloca [4 x i8]
  %whole = load i32, ptr %pixel, align 1
  store i32 %whole, ptr %copy, align 1
  %red = load i8, ptr %copy
  %third = getelementptr i8, ptr %copy, i64 2
  %blue = load i8, ptr %third
  %sum = add i8 %red, %blue
  store i8 %sum, ptr %pixel
  ret void
}
