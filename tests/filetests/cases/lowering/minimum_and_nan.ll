; minimum yields a NaN and orders the zeros; minnum drops a NaN.
; cpu: sm_75
; expect: 0x0000000000000001 0x0000000080000000 0x0000000000004000

target triple = "nvptx64-nvidia-cuda"

define i1 @is_nan(double %a, double %b) noinline {
  %least = call double @llvm.minimum.f64(double %a, double %b)
  %r = fcmp uno double %least, 0.0
  ret i1 %r
}

define float @least(float %a, float %b) noinline {
  %r = call float @llvm.minimum.f32(float %a, float %b)
  ret float %r
}

define half @number(half %a, half %b) noinline {
  %r = call half @llvm.minnum.f16(half %a, half %b)
  ret half %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call i1 @is_nan(double 1.0, double 0x7FF8000000000000)
  %r0.wide = zext i1 %r0 to i64
  store i64 %r0.wide, ptr %out, align 8
  %r1 = call float @least(float 0.0, float -0.0)
  %r1.bits = bitcast float %r1 to i32
  %r1.wide = zext i32 %r1.bits to i64
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %r1.wide, ptr %out1, align 8
  %r2 = call half @number(half 0xH7E00, half 2.0)
  %r2.bits = bitcast half %r2 to i16
  %r2.wide = zext i16 %r2.bits to i64
  %out2 = getelementptr i64, ptr %out, i64 2
  store i64 %r2.wide, ptr %out2, align 8
  ret void
}
