; clang writes this under `-fwhole-program-vtables`.
; expect: 0x1
define ptx_kernel void @check(ptr %out) {
  %is_of_type = call i1 @llvm.public.type.test(ptr %out, metadata !"_ZTS1A")
  call void @llvm.assume(i1 %is_of_type)
  store i64 1, ptr %out
  ret void
}
