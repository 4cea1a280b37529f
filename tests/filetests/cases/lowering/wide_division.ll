; Quotients and remainders of 128 and 256 bits take the right signs.
; cpu: sm_75
; expect: 0xd95be197553fddfa 0xfffffff8529703ef 0x8a0e1c7b778bdb09 0xfffffffffff99b29 0x36c6f25e825960cf 0x0019b604aaaca626 0x0000000000000000 0x0000000000000000

target triple = "nvptx64-nvidia-cuda"

define i128 @quotient(i128 %a, i128 %b) noinline {
  %r = sdiv i128 %a, %b
  ret i128 %r
}

define i128 @remainder(i128 %a, i128 %b) noinline {
  %r = srem i128 %a, %b
  ret i128 %r
}

define i256 @long(i256 %a, i256 %b) noinline {
  %r = udiv i256 %a, %b
  ret i256 %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call i128 @quotient(i128 -608266787713357709119683992618861307, i128 1000003)
  store i128 %r0, ptr %out, align 8
  %r1 = call i128 @remainder(i128 -608266787713357709119683992618861307, i128 -22539340290692258087863249)
  %out2 = getelementptr i64, ptr %out, i64 2
  store i128 %r1, ptr %out2, align 8
  %r2 = call i256 @long(i256 -1, i256 867361737988403547205962240695953369140625)
  %out4 = getelementptr i64, ptr %out, i64 4
  store i256 %r2, ptr %out4, align 8
  ret void
}
