; LLVM 9 to 11 put a `v2` in the names of these, which is no type.
; LAUNCH: k(f32 [1 2 3 4] -> [20 2 3 4])
define ptx_kernel void @k(ptr %p) {
  %lanes = load <4 x float>, ptr %p, align 4
  %sum = call float @llvm.experimental.vector.reduce.v2.fadd.f32.v4f32(float 10.0, <4 x float> %lanes)
  store float %sum, ptr %p
  ret void
}
