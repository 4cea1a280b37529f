; A narrow sum wraps at its own width before it is compared, divided or shifted.
; cpu: sm_75
; expect: 0x00000000fffffffb 0x0000000000000004

target triple = "nvptx64-nvidia-cuda"

define i32 @use(i5 %a, i5 %b) noinline {
  %sum = add i5 %a, %b
  %below = icmp slt i5 %sum, 0
  %half = udiv i5 %sum, 2
  %down = ashr i5 %sum, 1
  %pick = select i1 %below, i5 %down, i5 %half
  %r = sext i5 %pick to i32
  ret i32 %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call i32 @use(i5 15, i5 7)
  %r0.wide = zext i32 %r0 to i64
  store i64 %r0.wide, ptr %out, align 8
  %r1 = call i32 @use(i5 -1, i5 9)
  %r1.wide = zext i32 %r1 to i64
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %r1.wide, ptr %out1, align 8
  ret void
}
