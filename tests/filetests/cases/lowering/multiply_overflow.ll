; Overflow of a product is judged at the width of its type.
; cpu: sm_75
; expect: 0x0000000000000001 0x0000000000000000

target triple = "nvptx64-nvidia-cuda"

define i1 @overflows(i24 %a, i24 %b) noinline {
  %pair = call { i24, i1 } @llvm.smul.with.overflow.i24(i24 %a, i24 %b)
  %r = extractvalue { i24, i1 } %pair, 1
  ret i1 %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call i1 @overflows(i24 4096, i24 2048)
  %r0.wide = zext i1 %r0 to i64
  store i64 %r0.wide, ptr %out, align 8
  %r1 = call i1 @overflows(i24 -4096, i24 2048)
  %r1.wide = zext i1 %r1 to i64
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %r1.wide, ptr %out1, align 8
  ret void
}
