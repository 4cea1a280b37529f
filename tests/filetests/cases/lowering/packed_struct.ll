; The wide fields of a packed struct are read and written at odd addresses.
; cpu: sm_75
; expect: 0x23456789abcdf001 0x00000000fffffe01 0x3ff8000000000000

target triple = "nvptx64-nvidia-cuda"

%packed = type <{ i8, i64, i24, double }>
@value = global %packed <{ i8 1, i64 81985529216486895, i24 -2, double 1.5 }>, align 1

define %packed @bump(%packed %s) noinline {
  %old = extractvalue %packed %s, 1
  %new = add i64 %old, 1
  %r = insertvalue %packed %s, i64 %new, 1
  ret %packed %r
}

define ptx_kernel void @check(ptr %out) {
  %before = load %packed, ptr @value, align 1
  %after = call %packed @bump(%packed %before)
  store %packed %after, ptr @value, align 1
  %bytes = load volatile i96, ptr @value, align 1
  %low = zext i96 %bytes to i128
  %last = extractvalue %packed %after, 3
  store i128 %low, ptr %out, align 8
  %out2 = getelementptr i64, ptr %out, i64 2
  store double %last, ptr %out2, align 8
  ret void
}
