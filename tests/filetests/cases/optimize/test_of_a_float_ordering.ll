; `a.partial_cmp(b).unwrap_or(Equal) != Greater` is one comparison.
; RUN: -mcpu=sm_80
; CHECK: setp.leu.f32
; CHECK-NOT: setp
; LAUNCH: at_most(f32 1, f32 2, i32 [_] -> [1])
; LAUNCH: at_most(f32 3, f32 2, i32 [_] -> [0])
; LAUNCH: at_most(f32 0x7fc00000, f32 2, i32 [_] -> [1])
define ptx_kernel void @at_most(float %a, float %b, ptr %out) {
  %le = fcmp ole float %a, %b
  %ge = fcmp oge float %a, %b
  %low = select i1 %ge, i8 0, i8 -1
  %high = zext i1 %ge to i8
  %ordering = select i1 %le, i8 %low, i8 %high
  %holds = icmp slt i8 %ordering, 1
  %word = zext i1 %holds to i32
  store i32 %word, ptr %out
  ret void
}
