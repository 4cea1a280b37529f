; The least i8 is its own negation and absolute value, and saturates to the greatest.
; cpu: sm_75
; expect: 0x00000000ffffff80 0x000000000000007f

target triple = "nvptx64-nvidia-cuda"

define i32 @signs(i8 %a) noinline {
  %negated = sub i8 0, %a
  %absolute = call i8 @llvm.abs.i8(i8 %a, i1 false)
  %both = and i8 %negated, %absolute
  %r = sext i8 %both to i32
  ret i32 %r
}

define i8 @subtract(i8 %a, i8 %b) noinline {
  %r = call i8 @llvm.ssub.sat.i8(i8 %a, i8 %b)
  ret i8 %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call i32 @signs(i8 -128)
  %r0.wide = zext i32 %r0 to i64
  store i64 %r0.wide, ptr %out, align 8
  %r1 = call i8 @subtract(i8 0, i8 -128)
  %r1.wide = zext i8 %r1 to i64
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %r1.wide, ptr %out1, align 8
  ret void
}
