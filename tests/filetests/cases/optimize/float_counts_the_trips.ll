; A float that takes only small whole values counts trips as an integer does.
; RUN: -mcpu=sm_80
; CHECK-NOT: bra
; LAUNCH: window(f32 [0.0 0.0 0.0] -> [-1.0 0.0 1.0])
define ptx_kernel void @window(ptr %p) {
entry:
  br label %loop
loop:
  %x = phi float [ -1.0, %entry ], [ %next, %loop ]
  %offset = fptosi float %x to i32
  %index = add i32 %offset, 1
  %address = getelementptr float, ptr %p, i32 %index
  store float %x, ptr %address
  %next = fadd float %x, 1.0
  %more = fcmp ole float %next, 1.0
  br i1 %more, label %loop, label %done
done:
  ret void
}
