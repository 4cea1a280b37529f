; A copy of three floats is cut into words, so that a later load of one finds it.
; RUN: -mcpu=sm_80
; CHECK-NOT: ld.global
; LAUNCH: k(i32 {1 2 3}, i32 [0 0 0 0] -> [1 2 3 2])
define internal void @put(ptr %to, ptr %from) {
  %own = alloca [3 x float], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %own, ptr align 4 %from, i64 12, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %own, i64 12, i1 false)
  ret void
}

define ptx_kernel void @k(ptr byval([3 x float]) align 4 %triple, ptr %out) {
  call void @put(ptr %out, ptr %triple)
  %middle = getelementptr float, ptr %out, i32 1
  %y = load float, ptr %middle
  %fourth = getelementptr float, ptr %out, i32 3
  store float %y, ptr %fourth
  ret void
}
