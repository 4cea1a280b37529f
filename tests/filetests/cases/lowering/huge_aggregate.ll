; A value too large for registers keeps what it held when it was loaded.
; cpu: sm_75
; expect: 0x0000000000000000 0x000000000000002a

target triple = "nvptx64-nvidia-cuda"

@a = global [20000 x i8] zeroinitializer
@b = global [20000 x i8] zeroinitializer

define ptx_kernel void @check(ptr %out) {
  %a_end = getelementptr i8, ptr @a, i64 19999
  %b_end = getelementptr i8, ptr @b, i64 19999
  store i8 42, ptr %a_end
  %whole = load [20000 x i8], ptr @a
  store [20000 x i8] zeroinitializer, ptr @a
  store [20000 x i8] %whole, ptr @b
  %cleared = load i8, ptr %a_end
  %copied = load i8, ptr %b_end
  %cleared.wide = zext i8 %cleared to i64
  store i64 %cleared.wide, ptr %out, align 8
  %copied.wide = zext i8 %copied to i64
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %copied.wide, ptr %out1, align 8
  ret void
}
