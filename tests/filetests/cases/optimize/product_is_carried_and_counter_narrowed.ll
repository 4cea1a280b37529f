; The square that a loop tests is the one that its next trip needs, and a counter that stops at 1000 needs no 64 bits.
; RUN: -mcpu=sm_80
; CHECK: $L{{[0-9]+}}:
; CHECK-NOT: add.s64
; CHECK: mul.rn.f32
; CHECK-NOT: {{mul|setp...\.s64}}
; CHECK: bra
; LAUNCH: k(f32 1, i64 [_] -> [2])
; LAUNCH: k(f32 0, i64 [_] -> [1000])
define ptx_kernel void @k(float %c, ptr %out) {
entry:
  br label %loop
loop:
  %x = phi float [ %c, %entry ], [ %new, %latch ]
  %count = phi i64 [ 0, %entry ], [ %next, %latch ]
  %square = fmul float %x, %x
  %new = fadd float %square, %c
  %next = add nsw i64 %count, 1
  %again = fmul float %new, %new
  %is_small = fcmp olt float %again, 10.0
  %is_early = icmp slt i64 %next, 1000
  br i1 %is_early, label %latch, label %done
latch:
  br i1 %is_small, label %loop, label %done
done:
  store i64 %next, ptr %out
  ret void
}
