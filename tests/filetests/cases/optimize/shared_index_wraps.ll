; An i32 index into shared memory is i - first, where both are near 2^31; the difference itself is 4..0.
; cpu: sm_80
; expect: 0x7

target triple = "nvptx64-nvidia-cuda"

@s = internal addrspace(3) global [64 x i32] undef
define ptx_kernel void @check(ptr %out) {
e:
  store volatile i32 2147483646, ptr %out
  %first = load volatile i32, ptr %out
  store volatile i32 -2147483645, ptr %out
  %hi = load volatile i32, ptr %out
  %pp = getelementptr i64, ptr %out, i64 0
  store volatile ptr addrspace(3) @s, ptr %pp
  %base = load volatile ptr addrspace(3), ptr %pp
  store volatile i64 0, ptr %pp
  br label %l
l:
  %i = phi i32 [%hi, %e], [%in, %l]
  %in = add i32 %i, -1
  %k = sub i32 %in, %first
  %w = zext i32 %k to i64
  %a = getelementptr inbounds i32, ptr addrspace(3) %base, i64 %w
  store volatile i32 7, ptr addrspace(3) %a
  %c = icmp eq i32 %in, %first
  br i1 %c, label %x, label %l
x:
  %v = load volatile i32, ptr addrspace(3) @s
  %r = zext i32 %v to i64
  store i64 %r, ptr %out
  ret void
}
