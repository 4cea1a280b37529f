; A lane is chosen at run time in a short vector and in a long one.
; cpu: sm_75
; expect: 0x00000000000000a8

target triple = "nvptx64-nvidia-cuda"

define i16 @lane(<20 x i16> %v, i32 %i) noinline {
  %short = shufflevector <20 x i16> %v, <20 x i16> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %far = extractelement <20 x i16> %v, i32 %i
  %j = urem i32 %i, 3
  %changed = insertelement <3 x i16> %short, i16 %far, i32 %j
  %r = call i16 @llvm.vector.reduce.mul.v3i16(<3 x i16> %changed)
  ret i16 %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call i16 @lane(<20 x i16> <i16 2, i16 3, i16 4, i16 5, i16 6, i16 7, i16 8, i16 9, i16 10, i16 11, i16 12, i16 13, i16 14, i16 15, i16 16, i16 17, i16 18, i16 19, i16 20, i16 21>, i32 19)
  %r0.wide = zext i16 %r0 to i64
  store i64 %r0.wide, ptr %out, align 8
  ret void
}
