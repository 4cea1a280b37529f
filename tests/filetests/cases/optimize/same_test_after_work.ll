; The work between two branches on one condition is not copied: a warp that parts would do it twice.
; RUN: -mcpu=sm_80
; CHECK: .entry polynomial
; CHECK-NOT: bra
; CHECK: exit
; LAUNCH: polynomial(i32 1, f32 3.0, f32 [0.0] -> [13.0])
; LAUNCH: polynomial(i32 0, f32 3.0, f32 [0.0] -> [9.5])
define ptx_kernel void @polynomial(i32 %quadrant, float %x, ptr %out) {
entry:
  %is_odd = icmp ne i32 %quadrant, 0
  br i1 %is_odd, label %one, label %middle
one:
  br label %middle
middle:
  %factor = phi float [ 1.0, %one ], [ %x, %entry ]
  %term = call float @llvm.nvvm.fma.rn.f(float %x, float %factor, float 0.0)
  br i1 %is_odd, label %more, label %done
more:
  %other = call float @llvm.nvvm.fma.rn.f(float %x, float %x, float 1.0)
  br label %done
done:
  %rest = phi float [ %other, %more ], [ 0.5, %middle ]
  %sum = fadd float %term, %rest
  store float %sum, ptr %out
  ret void
}

; CHECK: .entry stored
; CHECK: st.global
; CHECK-NOT: st.global
; LAUNCH: stored(i32 1, i32 [0] -> [5], i32 [0] -> [2])
; LAUNCH: stored(i32 0, i32 [0] -> [5], i32 [0])
define ptx_kernel void @stored(i32 %flag, ptr %p, ptr %count) {
entry:
  %is_set = icmp ne i32 %flag, 0
  br i1 %is_set, label %before, label %middle
before:
  %first = atomicrmw add ptr %count, i32 1 monotonic
  br label %middle
middle:
  store i32 5, ptr %p
  br i1 %is_set, label %after, label %done
after:
  %second = atomicrmw add ptr %count, i32 1 monotonic
  br label %done
done:
  ret void
}
