; A copy is not its source where addresses are compared, or cast to local memory.
; LAUNCH: compared(i64 1, i32 [9 9] -> [2 0])
; LAUNCH: cast(i64 1, i32 [9] -> [2])
@table = internal constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]

define ptx_kernel void @compared(i64 %index, ptr %out) {
  %copy = alloca [4 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %copy, ptr align 4 @table, i64 16, i1 false)
  %own = getelementptr i32, ptr %copy, i64 %index
  %original = getelementptr i32, ptr @table, i64 %index
  %x = load i32, ptr %own
  store i32 %x, ptr %out
  %same = icmp eq ptr %own, %original
  %number = zext i1 %same to i32
  %second = getelementptr i32, ptr %out, i64 1
  store i32 %number, ptr %second
  ret void
}

define ptx_kernel void @cast(i64 %index, ptr %out) {
  %copy = alloca [4 x i32]
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %copy, ptr align 4 @table, i64 16, i1 false)
  %own = getelementptr i32, ptr %copy, i64 %index
  %local = addrspacecast ptr %own to ptr addrspace(5)
  %x = load i32, ptr addrspace(5) %local
  store i32 %x, ptr %out
  ret void
}
