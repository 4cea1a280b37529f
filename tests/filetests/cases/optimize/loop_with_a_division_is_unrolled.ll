; RUN: -mcpu=sm_80 -O2
; CHECK: div.rn.f32
; CHECK: div.rn.f32
; CHECK: div.rn.f32
; LAUNCH: divide(f32 2.0, i32 5, f32 [0.0] -> [2.0])
define ptx_kernel void @divide(float %by, i32 %n, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = phi float [ 64.0, %entry ], [ %less, %loop ]
  %less = fdiv float %x, %by
  %next = add nsw i32 %i, 1
  %goes_on = icmp slt i32 %next, %n
  br i1 %goes_on, label %loop, label %done
done:
  store float %less, ptr %out
  ret void
}
