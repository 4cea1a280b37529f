; A masked load does not touch the lanes that are off, which here lie outside the variable.
; cpu: sm_75
; expect: 0x0000000600000005 0xffffffffffffffff

target triple = "nvptx64-nvidia-cuda"

@two = global [2 x i32] [i32 5, i32 6]

define <4 x i32> @read(ptr %p, i32 %n) noinline {
  %one = insertelement <4 x i32> poison, i32 %n, i32 0
  %all = shufflevector <4 x i32> %one, <4 x i32> poison, <4 x i32> zeroinitializer
  %mask = icmp ugt <4 x i32> %all, <i32 0, i32 1, i32 2, i32 3>
  %r = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %p, <4 x i1> %mask, <4 x i32> splat (i32 -1))
  ret <4 x i32> %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call <4 x i32> @read(ptr @two, i32 2)
  store <4 x i32> %r0, ptr %out, align 8
  ret void
}
