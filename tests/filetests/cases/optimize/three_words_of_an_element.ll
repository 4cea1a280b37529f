; Three words of a read-only `float4` that was copied whole are one load. Three that may end their object are not.
; RUN: -mcpu=sm_80
; CHECK: .entry copied
; CHECK: ld.global.nc.v4
; CHECK: .entry in_place
; CHECK-NOT: .v4
; LAUNCH: copied(i64 1, i32 [0 0 0 0 1 2 4 8], i32 [_] -> [7])
; LAUNCH: in_place(i64 1, i32 [0 0 0 0 1 2 4], i32 [_] -> [7])
define ptx_kernel void @copied(i64 %index, ptr noalias readonly %in, ptr %out) {
  %copy = alloca [4 x i32], align 16
  %element = getelementptr [4 x i32], ptr %in, i64 %index
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %copy, ptr align 16 %element, i64 16, i1 false)
  call void @add_three(ptr %copy, ptr %out)
  ret void
}

define ptx_kernel void @in_place(i64 %index, ptr noalias readonly %in, ptr %out) {
  %element = getelementptr [4 x i32], ptr %in, i64 %index
  call void @add_three(ptr %element, ptr %out)
  ret void
}

define internal void @add_three(ptr %first, ptr %out) alwaysinline {
  %second = getelementptr i32, ptr %first, i32 1
  %third = getelementptr i32, ptr %first, i32 2
  %x = load i32, ptr %first, align 16
  %y = load i32, ptr %second
  %z = load i32, ptr %third
  %xy = add i32 %x, %y
  %sum = add i32 %xy, %z
  store i32 %sum, ptr %out
  ret void
}
