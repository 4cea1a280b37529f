; With no library linked, the sine of a huge angle, a logarithm and a power are right to a float's precision.
; cpu: sm_75
; expect: 0x00000000bf5a29d6 0x00000000c39ab2f0 0x00000000dd07697e

target triple = "nvptx64-nvidia-cuda"

define float @sine(double %x) noinline {
  %wide = call double @llvm.sin.f64(double %x)
  %r = fptrunc double %wide to float
  ret float %r
}

define float @logarithm(double %x) noinline {
  %wide = call double @llvm.log10.f64(double %x)
  %r = fptrunc double %wide to float
  ret float %r
}

define float @power(double %x, double %y) noinline {
  %wide = call double @llvm.pow.f64(double %x, double %y)
  %r = fptrunc double %wide to float
  ret float %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call float @sine(double 1.0e22)
  %r0.bits = bitcast float %r0 to i32
  %r0.wide = zext i32 %r0.bits to i64
  store i64 %r0.wide, ptr %out, align 8
  %r1 = call float @logarithm(double 4.0e-310)
  %r1.bits = bitcast float %r1 to i32
  %r1.wide = zext i32 %r1.bits to i64
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %r1.wide, ptr %out1, align 8
  %r2 = call float @power(double -1.5, double 101.0)
  %r2.bits = bitcast float %r2 to i32
  %r2.wide = zext i32 %r2.bits to i64
  %out2 = getelementptr i64, ptr %out, i64 2
  store i64 %r2.wide, ptr %out2, align 8
  ret void
}
