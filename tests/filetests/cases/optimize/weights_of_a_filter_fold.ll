; The loop is too large to unroll as it stands, but most of it computes a weight from the counter alone.
; RUN: -mcpu=sm_80 -O2
; CHECK-NOT: bra
; LAUNCH: filter(f32 [1.0] -> [80560.0])
define ptx_kernel void @filter(ptr %p) {
entry:
  %x = load float, ptr %p
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %t = sitofp i32 %i to float
  %a = fadd float %t, 1.0
  %b = fmul float %a, %t
  %c = fadd float %b, 2.0
  %d = fmul float %c, 4.0
  %e = fsub float %d, %t
  %f = fadd float %e, 3.0
  %weight = fsub float %f, 109.5
  %term = fmul float %weight, %x
  %more = fadd float %sum, %term
  %next = add i32 %i, 1
  %goes_on = icmp slt i32 %next, 40
  br i1 %goes_on, label %loop, label %done
done:
  store float %more, ptr %p
  ret void
}
