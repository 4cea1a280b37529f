; Two edits of one long array do not see each other.
; cpu: sm_75
; expect: 0x0000000000000007

target triple = "nvptx64-nvidia-cuda"

define i32 @edit([20 x i32] %zeros, i32 %x) noinline {
  %base = insertvalue [20 x i32] %zeros, i32 %x, 3
  %one = insertvalue [20 x i32] %base, i32 10, 4
  %other = insertvalue [20 x i32] %base, i32 100, 3
  %a = extractvalue [20 x i32] %one, 3
  %b = extractvalue [20 x i32] %other, 4
  %r = add i32 %a, %b
  ret i32 %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call i32 @edit([20 x i32] zeroinitializer, i32 7)
  %r0.wide = zext i32 %r0 to i64
  store i64 %r0.wide, ptr %out, align 8
  ret void
}
