; Allocations of an odd size at run time stay apart and aligned.
; cpu: sm_75
; expect: 0xffffffffffffff03

target triple = "nvptx64-nvidia-cuda"

define i64 @two(i64 %n) noinline {
  %mark = call ptr @llvm.stacksave.p0()
  %bytes = alloca i8, i64 %n
  %words = alloca i64, i64 %n, align 8
  call void @llvm.memset.p0.i64(ptr %bytes, i8 3, i64 %n, i1 true)
  store volatile i64 -256, ptr %words, align 8
  %byte = load volatile i8, ptr %bytes
  %word = load volatile i64, ptr %words, align 8
  call void @llvm.stackrestore.p0(ptr %mark)
  %low = zext i8 %byte to i64
  %r = or i64 %word, %low
  ret i64 %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call i64 @two(i64 5)
  store i64 %r0, ptr %out, align 8
  ret void
}
