; Three words of a read-only `float4` are one load. Three that may end their object are not.
; RUN: -mcpu=sm_80
; CHECK: .entry of_an_array
; CHECK: ld.global.nc.v4
; CHECK: .entry alone
; CHECK-NOT: .v4
; LAUNCH: of_an_array(i64 1, i32 [0 0 0 0 1 2 4 8], i32 [_] -> [7])
; LAUNCH: alone(i32 [1 2 4], i32 [_] -> [7])
define ptx_kernel void @of_an_array(i64 %index, ptr noalias readonly %in, ptr %out) {
  %element = getelementptr [4 x i32], ptr %in, i64 %index
  call void @add_three(ptr %element, ptr %out)
  ret void
}

define ptx_kernel void @alone(ptr noalias readonly %in, ptr %out) {
  call void @add_three(ptr %in, ptr %out)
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
