; Of a `uchar4` or a `ushort4` that the input copied, three fields take one load.
; RUN: -mcpu=sm_80
; CHECK-LABEL: bytes
; CHECK: ld.global
; CHECK-NOT: ld.global
; CHECK-LABEL: shorts
; CHECK: ld.global
; CHECK-NOT: ld.global
; LAUNCH: bytes(i8 [1 2 4 8], i8 [_] -> [7])
; LAUNCH: shorts(i16 [1 2 4 8], i16 [_] -> [7])
define ptx_kernel void @bytes(ptr %pixel, ptr %out) {
  %own = alloca [4 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %own, ptr align 4 %pixel, i64 4, i1 false)
  %second = getelementptr i8, ptr %own, i64 1
  %third = getelementptr i8, ptr %own, i64 2
  %red = load i8, ptr %own
  %green = load i8, ptr %second
  %blue = load i8, ptr %third
  %two = add i8 %red, %green
  %sum = add i8 %two, %blue
  store i8 %sum, ptr %out
  ret void
}

define ptx_kernel void @shorts(ptr %pixel, ptr %out) {
  %own = alloca [4 x i16], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %own, ptr align 8 %pixel, i64 8, i1 false)
  %second = getelementptr i16, ptr %own, i64 1
  %third = getelementptr i16, ptr %own, i64 2
  %red = load i16, ptr %own
  %green = load i16, ptr %second
  %blue = load i16, ptr %third
  %two = add i16 %red, %green
  %sum = add i16 %two, %blue
  store i16 %sum, ptr %out
  ret void
}
