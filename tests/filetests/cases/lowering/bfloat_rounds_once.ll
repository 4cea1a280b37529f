; An integer or a double just above a tie between two bfloats rounds up, though a float would hold the tie.
; cpu: sm_75
; expect: 0x000000000000ce81 0x0000000000003f81

target triple = "nvptx64-nvidia-cuda"

define bfloat @of_integer(i32 %a) noinline {
  %r = sitofp i32 %a to bfloat
  ret bfloat %r
}

define bfloat @of_double(double %a) noinline {
  %r = fptrunc double %a to bfloat
  ret bfloat %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call bfloat @of_integer(i32 -1077936129)
  %r0.bits = bitcast bfloat %r0 to i16
  %r0.wide = zext i16 %r0.bits to i64
  store i64 %r0.wide, ptr %out, align 8
  %r1 = call bfloat @of_double(double 0x3FF0100000000001)
  %r1.bits = bitcast bfloat %r1 to i16
  %r1.wide = zext i16 %r1.bits to i64
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %r1.wide, ptr %out1, align 8
  ret void
}
