; Shifts of an i200 by a variable amount cross words and stop at its own top bit.
; cpu: sm_75
; expect: 0x0000000000000000 0x0787e75d87722308 0x4d88f216dc72dd83 0x000000000000003c 0xb6b656496640ea38 0xffffffffffffffff 0xffffffffffffffff 0x00000000000000ff

target triple = "nvptx64-nvidia-cuda"

define i200 @left(i200 %a, i200 %b) noinline {
  %r = shl i200 %a, %b
  ret i200 %r
}

define i200 @right(i200 %a, i200 %b) noinline {
  %r = ashr i200 %a, %b
  ret i200 %r
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call i200 @left(i200 1797010299914431210413179829509605039731475627537851106401, i200 67)
  %r0.wide = zext i200 %r0 to i256
  store i256 %r0.wide, ptr %out, align 8
  %r1 = call i200 @right(i200 -1797010299914431210413179829509605039731475627537851106401, i200 128)
  %r1.wide = zext i200 %r1 to i256
  %out4 = getelementptr i64, ptr %out, i64 4
  store i256 %r1.wide, ptr %out4, align 8
  ret void
}
