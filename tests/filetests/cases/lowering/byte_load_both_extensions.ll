; One loaded byte is extended by its sign and then by zeros.
; cpu: sm_75
; expect: 0xfffffffffffffffd 0x00000000000000fd

target triple = "nvptx64-nvidia-cuda"

@byte = global i8 -3

define ptx_kernel void @check(ptr %out) {
  %byte = load volatile i8, ptr @byte
  %signed = sext i8 %byte to i64
  %unsigned = zext i8 %byte to i64
  store i64 %signed, ptr %out, align 8
  %out1 = getelementptr i64, ptr %out, i64 1
  store i64 %unsigned, ptr %out1, align 8
  ret void
}
