; RUN: -mcpu=sm_80
; CHECK: .entry rectified
; CHECK: max.f32
; LAUNCH: rectified(f32 -0.0, i32 [_] -> [0])
; LAUNCH: rectified(f32 nan, i32 [_] -> [0])
define ptx_kernel void @rectified(float %x, ptr %out) {
  %is_positive = fcmp ogt float %x, 0.0
  %y = select i1 %is_positive, float %x, float 0.0
  store float %y, ptr %out
  ret void
}

; CHECK: .entry at_most
; CHECK: setp.le.f32
; CHECK-NEXT: selp.f32
; LAUNCH: at_most(f32 2.0, f32 2.0, f32 [_] -> [1.0])
; LAUNCH: at_most(f32 nan, f32 2.0, f32 [_] -> [0.0])
define ptx_kernel void @at_most(float %x, float %y, ptr %out) {
  %is_less = fcmp olt float %x, %y
  %is_equal = fcmp oeq float %x, %y
  %holds = or i1 %is_less, %is_equal
  %bit = zext i1 %holds to i32
  %number = sitofp i32 %bit to float
  store float %number, ptr %out
  ret void
}
