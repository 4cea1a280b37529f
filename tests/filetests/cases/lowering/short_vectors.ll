; Vectors of three bytes and of five booleans keep every lane through a call.
; cpu: sm_75
; expect: 0x0000000000120502

target triple = "nvptx64-nvidia-cuda"

define <3 x i8> @blend(<5 x i1> %mask, <3 x i8> %a) noinline {
  %first = shufflevector <5 x i1> %mask, <5 x i1> poison, <3 x i32> <i32 4, i32 0, i32 3>
  %twice = add <3 x i8> %a, %a
  %r = select <3 x i1> %first, <3 x i8> %twice, <3 x i8> %a
  ret <3 x i8> %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call <3 x i8> @blend(<5 x i1> <i1 0, i1 1, i1 1, i1 1, i1 1>, <3 x i8> <i8 -127, i8 5, i8 9>)
  %r0.bits = bitcast <3 x i8> %r0 to i24
  %r0.wide = zext i24 %r0.bits to i64
  store i64 %r0.wide, ptr %out, align 8
  ret void
}
