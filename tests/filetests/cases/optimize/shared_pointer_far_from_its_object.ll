; A shared pointer is biased by a 64-bit index (no inbounds), then stepped and compared in a loop.
; cpu: sm_80
; expect: 0x5

target triple = "nvptx64-nvidia-cuda"

@s = internal addrspace(3) global [64 x i32] undef
define ptx_kernel void @check(ptr %out) {
e:
  store volatile i64 0, ptr %out
  %z = load volatile i64, ptr %out
  %big = add i64 %z, 3000000000
  %neg = sub i64 0, %big
  %g = addrspacecast ptr addrspace(3) @s to ptr
  %b = getelementptr i32, ptr %g, i64 %neg
  %n = add i64 %z, 5
  %end = getelementptr i32, ptr %b, i64 %n
  br label %l
l:
  %p = phi ptr [%b, %e], [%pn, %l]
  %k = phi i64 [0, %e], [%kn, %l]
  store volatile i64 %k, ptr %out
  %pn = getelementptr i32, ptr %p, i64 1
  %kn = add i64 %k, 1
  %c = icmp eq ptr %pn, %end
  br i1 %c, label %x, label %l
x:
  store i64 %kn, ptr %out
  ret void
}
