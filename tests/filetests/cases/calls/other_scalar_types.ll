; A call may give a scalar another type than the callee does, of the same size in parameter space. The bits pass.
; RUN: --abi=standard
; CHECK: .entry check(
; CHECK: call.uni {{.*}}negate
; expect: 0xbf800001 0x4010000000000000 0x1234
define float @negate(float %x) noinline {
  %y = fneg float %x
  ret float %y
}
define i64 @same(i64 %x) noinline {
  ret i64 %x
}
define ptx_kernel void @check(ptr %out) {
  %bits = call i32 @negate(i32 1065353216)
  %next = add i32 %bits, 1
  %first = zext i32 %next to i64
  store i64 %first, ptr %out
  %two = call double @same(double 2.0)
  %four = fadd double %two, %two
  %out1 = getelementptr i64, ptr %out, i64 1
  store double %four, ptr %out1
  %short = call i16 @negate(i16 4660)
  %third = zext i16 %short to i64
  %out2 = getelementptr i64, ptr %out, i64 2
  store i64 %third, ptr %out2
  ret void
}
