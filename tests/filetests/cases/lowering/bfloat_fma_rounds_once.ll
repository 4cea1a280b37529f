; A tiny addend decides a tie in a bfloat fma on a GPU that has none.
; cpu: sm_75
; expect: 0x0000000000003f91 0x0000000000003f90

target triple = "nvptx64-nvidia-cuda"

define bfloat @fused(bfloat %a, bfloat %b, bfloat %c) noinline {
  %r = call bfloat @llvm.fma.bf16(bfloat %a, bfloat %b, bfloat %c)
  ret bfloat %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call bfloat @fused(bfloat 0xR3F88, bfloat 0xR3F88, bfloat 0xR2000)
  %r0.bits = bitcast bfloat %r0 to i16
  %r0.wide = zext i16 %r0.bits to i64
  store i64 %r0.wide, ptr %out, align 8
  %r1 = call bfloat @fused(bfloat 0xR3F88, bfloat 0xR3F88, bfloat 0xRA000)
  %r1.bits = bitcast bfloat %r1 to i16
  %r1.wide = zext i16 %r1.bits to i64
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %r1.wide, ptr %out1, align 8
  ret void
}
