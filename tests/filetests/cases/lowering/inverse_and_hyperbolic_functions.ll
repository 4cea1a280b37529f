; These need no library. The results are cut to a few digits; the routines' own tests bound their errors.
; RUN: -mcpu=sm_80
; CHECK-NOT: .extern
; LAUNCH: k(i64 [0*7] -> [3843 25192 -11902 18692 21292 100676 -235])
define ptx_kernel void @k(ptr %out) {
  %r0 = call float @llvm.asin.f32(float 0.375)
  %s0 = fmul float %r0, 10000.0
  %w0 = fptosi float %s0 to i64
  %p0 = getelementptr i64, ptr %out, i64 0
  store i64 %w0, ptr %p0
  %r1 = call double @llvm.acos.f64(double -0.8125)
  %s1 = fmul double %r1, 10000.0
  %w1 = fptosi double %s1 to i64
  %p1 = getelementptr i64, ptr %out, i64 1
  store i64 %w1, ptr %p1
  %r2 = call float @llvm.atan.f32(float -2.5)
  %s2 = fmul float %r2, 10000.0
  %w2 = fptosi float %s2 to i64
  %p2 = getelementptr i64, ptr %out, i64 2
  store i64 %w2, ptr %p2
  %r3 = call double @llvm.atan2.f64(double 0.8125, double -0.25)
  %s3 = fmul double %r3, 10000.0
  %w3 = fptosi double %s3 to i64
  %p3 = getelementptr i64, ptr %out, i64 3
  store i64 %w3, ptr %p3
  %r4 = call float @llvm.sinh.f32(float 1.5)
  %s4 = fmul float %r4, 10000.0
  %w4 = fptosi float %s4 to i64
  %p4 = getelementptr i64, ptr %out, i64 4
  store i64 %w4, ptr %p4
  %r5 = call double @llvm.cosh.f64(double -3.0)
  %s5 = fmul double %r5, 10000.0
  %w5 = fptosi double %s5 to i64
  %p5 = getelementptr i64, ptr %out, i64 5
  store i64 %w5, ptr %p5
  %r6 = call half @llvm.atan2.f16(half -1.0, half -1.0)
  %s6 = fmul half %r6, 100.0
  %w6 = fptosi half %s6 to i64
  %p6 = getelementptr i64, ptr %out, i64 6
  store i64 %w6, ptr %p6
  ret void
}
