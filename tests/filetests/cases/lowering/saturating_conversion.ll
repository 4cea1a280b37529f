; A saturating conversion clamps at its own width and makes a NaN zero.
; cpu: sm_75
; expect: 0x0000000000000000 0x8000000000000000 0x00000000000000ff 0x0000000000000000

target triple = "nvptx64-nvidia-cuda"

define i64 @signed(double %a) noinline {
  %r = call i64 @llvm.fptosi.sat.i64.f64(double %a)
  ret i64 %r
}

define i8 @unsigned(float %a) noinline {
  %r = call i8 @llvm.fptoui.sat.i8.f32(float %a)
  ret i8 %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call i64 @signed(double 0x7FF8000000000000)
  store i64 %r0, ptr %out, align 8
  %r1 = call i64 @signed(double -1.0e30)
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %r1, ptr %out1, align 8
  %r2 = call i8 @unsigned(float 256.0)
  %r2.wide = zext i8 %r2 to i64
  %out2 = getelementptr i64, ptr %out, i64 2
  store i64 %r2.wide, ptr %out2, align 8
  %r3 = call i8 @unsigned(float -3.0)
  %r3.wide = zext i8 %r3 to i64
  %out3 = getelementptr i64, ptr %out, i64 3
  store i64 %r3.wide, ptr %out3, align 8
  ret void
}
