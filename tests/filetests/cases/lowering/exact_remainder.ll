; frem is exact for a huge quotient, keeps the sign of a zero, and ignores an infinite divisor.
; cpu: sm_75
; expect: 0x3ff0000000000000 0x8000000000000000 0x0000000040200000 0x0000000040e00000

target triple = "nvptx64-nvidia-cuda"

define double @double(double %a, double %b) noinline {
  %r = frem double %a, %b
  ret double %r
}

define float @single(float %a, float %b) noinline {
  %r = frem float %a, %b
  ret float %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call double @double(double 1.0e300, double 7.0)
  store double %r0, ptr %out, align 8
  %r1 = call double @double(double -9.0, double 3.0)
  %out1 = getelementptr i64, ptr %out, i64 1
  store double %r1, ptr %out1, align 8
  %r2 = call float @single(float 2.5, float 0x7FF0000000000000)
  %r2.bits = bitcast float %r2 to i32
  %r2.wide = zext i32 %r2.bits to i64
  %out2 = getelementptr i64, ptr %out, i64 2
  store i64 %r2.wide, ptr %out2, align 8
  %r3 = call float @single(float 0x47E0000000000000, float 11.0)
  %r3.bits = bitcast float %r3 to i32
  %r3.wide = zext i32 %r3.bits to i64
  %out3 = getelementptr i64, ptr %out, i64 3
  store i64 %r3.wide, ptr %out3, align 8
  ret void
}
