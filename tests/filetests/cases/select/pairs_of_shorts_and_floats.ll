; A vector is kept in pairs where the operation is legal on them, and is taken apart elsewhere.
; RUN(NEW): -mcpu=sm_100
; RUN(OLD): -mcpu=sm_89
; NEW: add.s16x2
; NEW: min.u16x2
; NEW: fma.rn.f32x2
; OLD-NOT: x2
; LAUNCH: shorts(i16 [65535 1 32767 7] -> [0 1 32767 7])
; LAUNCH: floats(f32 [1 2 3 -4] -> [2 6 12 12])
define ptx_kernel void @shorts(ptr %p) {
  %x = load <4 x i16>, ptr %p
  %sum = add <4 x i16> %x, splat (i16 1)
  %least = call <4 x i16> @llvm.umin.v4i16(<4 x i16> %sum, <4 x i16> %x)
  store <4 x i16> %least, ptr %p
  ret void
}

define ptx_kernel void @floats(ptr %p) {
  %x = load <4 x float>, ptr %p
  %y = call <4 x float> @llvm.fma.v4f32(<4 x float> %x, <4 x float> %x, <4 x float> %x)
  store <4 x float> %y, ptr %p
  ret void
}
