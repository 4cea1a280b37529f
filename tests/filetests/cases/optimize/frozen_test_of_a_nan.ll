; Once frozen, a test that promised no NaN has one outcome for all its uses, so the choice is no minimum.
; RUN: -mcpu=sm_80
; CHECK-NOT: min.f32
; LAUNCH: k(f32 1.0, i32 2143289344, i32 [7 7] -> [0 2143289344])
define ptx_kernel void @k(float %a, i32 %bits, ptr %out) {
  %b = bitcast i32 %bits to float
  %is_less = fcmp nnan olt float %a, %b
  %frozen = freeze i1 %is_less
  %chosen = select nsz i1 %frozen, float %a, float %b
  %flag = zext i1 %frozen to i32
  store i32 %flag, ptr %out
  %second = getelementptr float, ptr %out, i32 1
  store float %chosen, ptr %second
  ret void
}
