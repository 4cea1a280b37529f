; The last bit of an i128 breaks a tie in its conversion, and a large double converts exactly.
; cpu: sm_75
; expect: 0x0000000071800000 0x0000000071800001 0xb98b000000000000 0xfffffff360d3632f

target triple = "nvptx64-nvidia-cuda"

define float @single(i128 %a) noinline {
  %r = uitofp i128 %a to float
  ret float %r
}

define i128 @whole(double %a) noinline {
  %r = fptosi double %a to i128
  ret i128 %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call float @single(i128 1267650675786093127411026624512)
  %r0.bits = bitcast float %r0 to i32
  %r0.wide = zext i32 %r0.bits to i64
  store i64 %r0.wide, ptr %out, align 8
  %r1 = call float @single(i128 1267650675786093127411026624513)
  %r1.bits = bitcast float %r1 to i32
  %r1.wide = zext i32 %r1.bits to i64
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %r1.wide, ptr %out1, align 8
  %r2 = call i128 @whole(double -1.0e30)
  %out2 = getelementptr i64, ptr %out, i64 2
  store i128 %r2, ptr %out2, align 8
  ret void
}
