; What Rust does with a local array leaves it promotable: an undefined fill, a test of its end for null, its length
; as a difference of addresses, and a move of one word.
; RUN: -mcpu=sm_80
; CHECK-NOT: .local
; LAUNCH: local_array(i32 [5 7] -> [7 16])
define ptx_kernel void @local_array(ptr %data) {
  %array = alloca [4 x i32]
  call void @llvm.memset.p0.i64(ptr %array, i8 undef, i64 16, i1 false)
  %end = getelementptr inbounds i8, ptr %array, i64 16
  %exists = icmp ne ptr %end, null
  call void @llvm.assume(i1 %exists)
  %last = ptrtoint ptr %end to i64
  %first = ptrtoint ptr %array to i64
  %bytes = sub i64 %last, %first
  %narrow = trunc i64 %bytes to i32
  store i32 %narrow, ptr %array
  %second = getelementptr i32, ptr %data, i64 1
  call void @llvm.memmove.p0.p0.i64(ptr align 4 %data, ptr align 4 %second, i64 4, i1 false)
  %length = load i32, ptr %array
  store i32 %length, ptr %second
  ret void
}
