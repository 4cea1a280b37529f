; A quiet NaN comes of canonicalize, and zero of a subnormal number where the function flushes.
; cpu: sm_80
; expect: 0x7fffffff 0x0

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @check(ptr %out) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  store i128 0, ptr %out, align 8
  store volatile i32 u0x7f800001, ptr %out
  %s = load volatile float, ptr %out
  %q = call float @llvm.canonicalize.f32(float %s)
  %b = bitcast float %q to i32
  %quiet = or i32 %b, u0x003fffff
  %abs = and i32 %quiet, u0x7fffffff
  store i32 %abs, ptr %out
  %p = getelementptr i64, ptr %out, i64 1
  store volatile i32 1, ptr %p
  %d = load volatile float, ptr %p
  %e = call float @llvm.canonicalize.f32(float %d)
  store float %e, ptr %p
  ret void
}
