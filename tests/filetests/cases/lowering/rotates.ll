; Rotates of 64 and 128 bits move whole words and the bits between them.
; cpu: sm_75
; expect: 0xb85ff80b36427987 0xff0166c84f30ea04 0x383d9170b85ff80b 0xec4bef8b585c00e4 0x7ec841b1f5f7c643

target triple = "nvptx64-nvidia-cuda"

define i64 @left(i64 %a, i64 %b, i64 %c) noinline {
  %r = call i64 @llvm.fshl.i64(i64 %a, i64 %b, i64 %c)
  ret i64 %r
}

define i128 @right(i128 %a, i128 %b, i128 %c) noinline {
  %r = call i128 @llvm.fshr.i128(i128 %a, i128 %b, i128 %c)
  ret i128 %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call i64 @left(i64 4052555153018976267, i64 3909821048582988049, i64 32)
  store i64 %r0, ptr %out, align 8
  %r1 = call i64 @left(i64 4052555153018976267, i64 3909821048582988049, i64 45)
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %r1, ptr %out1, align 8
  %r2 = call i64 @left(i64 4052555153018976267, i64 3909821048582988049, i64 64)
  %out2 = getelementptr i64, ptr %out, i64 2
  store i64 %r2, ptr %out2, align 8
  %r3 = call i128 @right(i128 49269609804781974438694403402127765867, i128 15286700631942576193765185769276826401, i128 229)
  %out3 = getelementptr i64, ptr %out, i64 3
  store i128 %r3, ptr %out3, align 8
  ret void
}
