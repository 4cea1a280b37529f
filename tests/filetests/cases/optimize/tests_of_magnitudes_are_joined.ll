; libdevice's `fabsf` costs nothing, so the second test needs no branch.
; CHECK-NOT: bra
; LAUNCH: k(f32 -0.5, f32 0.25, i32 [_] -> [1])
; LAUNCH: k(f32 -0.5, f32 -2, i32 [_] -> [0])
define ptx_kernel void @k(float %x, float %y, ptr %out) {
entry:
  %a = call float @llvm.nvvm.fabs.f32(float %x)
  %first = fcmp olt float %a, 1.0
  br i1 %first, label %more, label %join
more:
  %b = call float @llvm.nvvm.fabs.f32(float %y)
  %second = fcmp olt float %b, 1.0
  br label %join
join:
  %both = phi i1 [ false, %entry ], [ %second, %more ]
  %r = zext i1 %both to i32
  store i32 %r, ptr %out
  ret void
}
