; What libdevice makes of a constant is computed here, in the rounding that it asks for.
; RUN: -mcpu=sm_80
; CHECK-NOT: {{fma|cvt\.rni|abs}}
; LAUNCH: fold(i32 [0*5] -> [0x40e00000 0x3f7fffff 0x3f800000 0xbf800001 2])
define ptx_kernel void @fold(ptr %out) {
  %nearest = call float @llvm.nvvm.fma.rn.f(float 2.0, float 3.0, float 1.0)
  store float %nearest, ptr %out
  ; The product is too small to show in a sum of doubles.
  %below = call float @llvm.nvvm.fma.rm.f(float 0xBCD0000000000000, float 0x3CD0000000000000, float 1.0)
  %second = getelementptr i32, ptr %out, i64 1
  store float %below, ptr %second
  %above = call float @llvm.nvvm.fma.rm.f(float 0x3CD0000000000000, float 0x3CD0000000000000, float 1.0)
  %third = getelementptr i32, ptr %out, i64 2
  store float %above, ptr %third
  %negative = call float @llvm.nvvm.fma.rm.f(float -1.0, float 0x3E10000000000000, float -1.0)
  %fourth = getelementptr i32, ptr %out, i64 3
  store float %negative, ptr %fourth
  %magnitude = call float @llvm.nvvm.fabs.f(float -2.5)
  %even = call i32 @llvm.nvvm.f2i.rn(float %magnitude)
  %fifth = getelementptr i32, ptr %out, i64 4
  store i32 %even, ptr %fifth
  ret void
}
