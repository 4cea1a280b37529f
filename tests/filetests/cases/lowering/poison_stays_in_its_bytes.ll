; A float that does not fit gives poison, which leaves the bytes that are copied with it alone.
; LAUNCH: k(i8 [9*6] -> [_ 0 0 0 0 0], f32 65535, i32 0)
; LAUNCH: w(i8 [9*6] -> [_ _ _ 0 0 0], f32 1000000000, i32 0)
define ptx_kernel void @k(ptr %out, float %x, i32 %c) {
e:
  %a = alloca [6 x i8], align 8
  %b = alloca [6 x i8], align 8
  %n = fptoui float %x to i8
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 6, i1 false)
  store i8 %n, ptr %a
  %t = icmp eq i32 %c, 0
  %z = zext i32 %c to i48
  store i48 %z, ptr %b
  br i1 %t, label %y, label %j
y:
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 6, i1 false)
  br label %j
j:
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %b, i64 6, i1 false)
  ret void
}
define ptx_kernel void @w(ptr %out, float %x, i32 %c) {
e:
  %a = alloca [6 x i8], align 8
  %b = alloca [6 x i8], align 8
  %n = fptoui float %x to i24
  store i24 %n, ptr %a
  %a3 = getelementptr i8, ptr %a, i64 3
  %m = trunc i32 %c to i24
  store i24 %m, ptr %a3, align 1
  %t = icmp eq i32 %c, 0
  %z = zext i32 %c to i48
  store i48 %z, ptr %b
  br i1 %t, label %y, label %j
y:
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 6, i1 false)
  br label %j
j:
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %b, i64 6, i1 false)
  ret void
}
