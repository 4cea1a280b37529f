; The pointer is the start of `@s` again, since its 32 bits have wrapped. So is its cast, for a test, a load and a copy.
; expect: 1 0x0807060504030201 0x0706050403020101 0x0706050403020101
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-i64:64-i128:128-v16:16-v32:32-n16:32:64"
@s = internal addrspace(3) global [16 x i8] undef, align 8
@h = global i32 -2147483648
@n = global i32 7
@start = global ptr null

define internal i64 @read(ptr %p) noinline {
  %word = load volatile i64, ptr %p
  ret i64 %word
}

define ptx_kernel void @check(ptr %out) {
  %h = load volatile i32, ptr @h
  %n = load volatile i32, ptr @n
  store volatile i64 u0x0807060504030201, ptr addrspace(3) @s
  store volatile ptr addrspacecast (ptr addrspace(3) @s to ptr), ptr @start
  %start = load volatile ptr, ptr @start
  %half = getelementptr i8, ptr addrspace(3) @s, i32 %h
  %whole = getelementptr i8, ptr addrspace(3) %half, i32 %h
  %generic = addrspacecast ptr addrspace(3) %whole to ptr
  %is_start = icmp eq ptr %generic, %start
  %flag = zext i1 %is_start to i64
  store i64 %flag, ptr %out
  %word = call i64 @read(ptr %generic)
  %second = getelementptr i64, ptr %out, i32 1
  store i64 %word, ptr %second
  %to = getelementptr i8, ptr %start, i32 1
  call void @llvm.memmove.p0.p3.i32(ptr %to, ptr addrspace(3) %whole, i32 %n, i1 false)
  %moved = load volatile i64, ptr addrspace(3) @s
  %third = getelementptr i64, ptr %out, i32 2
  store i64 %moved, ptr %third
  %fixed_half = getelementptr i8, ptr addrspace(3) @s, i32 -2147483648
  %fixed_whole = getelementptr i8, ptr addrspace(3) %fixed_half, i32 -2147483648
  %fixed = addrspacecast ptr addrspace(3) %fixed_whole to ptr
  %again = call i64 @read(ptr %fixed)
  %fourth = getelementptr i64, ptr %out, i32 3
  store i64 %again, ptr %fourth
  ret void
}
