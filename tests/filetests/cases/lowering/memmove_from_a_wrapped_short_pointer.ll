; The source is the start of `@s` again, since its 32 bits have wrapped. So the copy must go backwards.
; expect: 0x0706050403020101
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-i64:64-i128:128-v16:16-v32:32-n16:32:64"
@s = internal addrspace(3) global [16 x i8] undef, align 8
@h = global i32 -2147483648
@n = global i32 7

define ptx_kernel void @check(ptr %out) {
  %h = load volatile i32, ptr @h
  %n = load volatile i32, ptr @n
  store volatile i64 u0x0807060504030201, ptr addrspace(3) @s
  %a = getelementptr i8, ptr addrspace(3) @s, i32 %h
  %b = getelementptr i8, ptr addrspace(3) %a, i32 %h
  %c = getelementptr i8, ptr addrspace(3) @s, i32 1
  call void @llvm.memmove.p3.p3.i32(ptr addrspace(3) %c, ptr addrspace(3) %b, i32 %n, i1 false)
  %r = load volatile i64, ptr addrspace(3) @s
  store i64 %r, ptr %out
  ret void
}
