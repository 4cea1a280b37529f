; No form that an older ptxas miscompiles is written, and the least value negates to itself.
; RUN(HOPPER): -mcpu=sm_90
; RUN(AMPERE): -mcpu=sm_80
; CHECK: .entry narrow
; CHECK-NOT: {{(neg|sub|abs)\.s16}}
; CHECK: .entry wrapping
; CHECK-NOT: abs.s32
; CHECK: .entry poison
; CHECK: abs.s32
; CHECK: .entry maximum
; HOPPER-NOT: {{neg\.s32|mul\.lo}}
; AMPERE: neg.s32
; LAUNCH: narrow(i16 -32768, i16 0, i32 [0 0 0] -> [-32768 -32768 -32768])
; LAUNCH: wrapping(i32 [-2147483648] -> [-1])
; LAUNCH: wrapping(i32 [-5] -> [0])
; LAUNCH: poison(i32 [-5] -> [5])
; LAUNCH: maximum(i32 2, i32 -7, i32 [3] -> [7])
define ptx_kernel void @narrow(i16 %x, i16 %zero, ptr %p) {
  %negated = sub i16 0, %x
  %difference = sub i16 %zero, %x
  %magnitude = call i16 @llvm.abs.i16(i16 %x, i1 false)
  %v0 = insertelement <3 x i16> poison, i16 %negated, i32 0
  %v1 = insertelement <3 x i16> %v0, i16 %difference, i32 1
  %v2 = insertelement <3 x i16> %v1, i16 %magnitude, i32 2
  %wide = sext <3 x i16> %v2 to <3 x i32>
  store <3 x i32> %wide, ptr %p, align 4
  ret void
}

define ptx_kernel void @wrapping(ptr %p) {
  %x = load i32, ptr %p
  %magnitude = call i32 @llvm.abs.i32(i32 %x, i1 false)
  %sign = ashr i32 %magnitude, 31
  store i32 %sign, ptr %p
  ret void
}

define ptx_kernel void @poison(ptr %p) {
  %x = load i32, ptr %p
  %magnitude = call i32 @llvm.abs.i32(i32 %x, i1 true)
  store i32 %magnitude, ptr %p
  ret void
}

define ptx_kernel void @maximum(i32 %x, i32 %y, ptr %p) {
  %z = load i32, ptr %p
  %negated = sub i32 0, %y
  %inner = call i32 @llvm.smax.i32(i32 %x, i32 %negated)
  %outer = call i32 @llvm.smax.i32(i32 %inner, i32 %z)
  store i32 %outer, ptr %p
  ret void
}
