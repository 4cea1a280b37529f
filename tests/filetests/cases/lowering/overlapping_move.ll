; memmove of a length known at run time copies in the safe direction, tail included.
; cpu: sm_75
; expect: 0x6463626164636261 0x706b6a6968676665 0x6867666564636261 0x706b7271706b6a69

target triple = "nvptx64-nvidia-cuda"

@text = global [24 x i8] c"abcdefghijklmnopqrstuvwx", align 8

define void @move(ptr %to, ptr %from, i64 %n) noinline {
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 %n, i1 false)
  ret void
}

define ptx_kernel void @check(ptr %out) {
  %later = getelementptr i8, ptr @text, i64 4
  call void @move(ptr %later, ptr @text, i64 11)
  %up = load i128, ptr @text, align 8
  call void @move(ptr @text, ptr %later, i64 14)
  call void @move(ptr @text, ptr %later, i64 0)
  %down = load i128, ptr @text, align 8
  store i128 %up, ptr %out, align 8
  %out2 = getelementptr i64, ptr %out, i64 2
  store i128 %down, ptr %out2, align 8
  ret void
}
