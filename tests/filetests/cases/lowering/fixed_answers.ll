; The addresses of a return and of a frame cannot be found, and every run-time check is allowed.
; expect: 0 0 1
define ptx_kernel void @check(ptr %out) {
  %return = call ptr @llvm.returnaddress(i32 0)
  store ptr %return, ptr %out
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  %out1 = getelementptr i64, ptr %out, i64 1
  store ptr %frame, ptr %out1
  %a = call i1 @llvm.allow.runtime.check(metadata !"bounds")
  %b = call i1 @llvm.allow.ubsan.check(i8 1)
  %both = and i1 %a, %b
  %wide = zext i1 %both to i64
  %out2 = getelementptr i64, ptr %out, i64 2
  store i64 %wide, ptr %out2
  ret void
}
