; Every use of a frozen value sees the same bits, also in a whole word that came from uninitialised memory.
; cpu: sm_80
; expect: 0x0

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @check(ptr %out) {
  %s = alloca i128
  store volatile i64 0, ptr %out
  %z = load volatile i32, ptr %out
  %y = add i32 %z, 9
  %h = getelementptr i8, ptr %s, i64 8
  %high = zext i32 %y to i64
  store i64 %high, ptr %h
  %v = load i128, ptr %s
  %f = freeze i128 %v
  %t = trunc i128 %f to i32
  %c = icmp eq i32 %z, 0
  %u = select i1 %c, i32 %t, i32 %y
  %d = sub i32 %u, %t
  %w = zext i32 %d to i64
  store i64 %w, ptr %out
  ret void
}
