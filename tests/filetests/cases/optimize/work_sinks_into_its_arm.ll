; A division that one arm needs runs only there. It does not go into a loop. A load goes with it, unless the
; branch waits for another load, or something on the way may write.
; RUN: -mcpu=sm_80
; CHECK: .entry guarded
; CHECK: bra
; CHECK: ld.global
; CHECK: div.rn
; LAUNCH: guarded(i32 1, f32 2.0, f32 [6.0] -> [3.0])
; LAUNCH: guarded(i32 0, f32 2.0, f32 [6.0])
define ptx_kernel void @guarded(i32 %flag, float %divisor, ptr %p) {
entry:
  %x = load float, ptr %p
  %quotient = fdiv float %x, %divisor
  %is_set = icmp ne i32 %flag, 0
  br i1 %is_set, label %use, label %done
use:
  store float %quotient, ptr %p
  br label %done
done:
  ret void
}

; CHECK: .entry waiting
; CHECK: ld.global
; CHECK: ld.global
; CHECK: bra
; CHECK: div.rn
; LAUNCH: waiting(i32 [1], f32 2.0, f32 [6.0] -> [3.0])
define ptx_kernel void @waiting(ptr %flags, float %divisor, ptr %p) {
entry:
  %x = load float, ptr %p
  %quotient = fdiv float %x, %divisor
  %flag = load i32, ptr %flags
  %is_set = icmp ne i32 %flag, 0
  br i1 %is_set, label %use, label %done
use:
  store float %quotient, ptr %p
  br label %done
done:
  ret void
}

; CHECK: .entry overwritten
; LAUNCH: overwritten(i32 1, i32 0, i32 [6 0] -> [1 6])
define ptx_kernel void @overwritten(i32 %flag, i32 %index, ptr %p) {
entry:
  %x = load i32, ptr %p
  %other = getelementptr i32, ptr %p, i32 %index
  store i32 1, ptr %other
  %is_set = icmp ne i32 %flag, 0
  br i1 %is_set, label %use, label %done
use:
  %second = getelementptr i32, ptr %p, i32 1
  store i32 %x, ptr %second
  br label %done
done:
  ret void
}

; CHECK: .entry looped
; CHECK: div.rn
; CHECK: $L{{[0-9]+}}:
; CHECK-NOT: div.rn
; LAUNCH: looped(i32 4, f32 2.0, f32 [6.0] -> [3.0])
define ptx_kernel void @looped(i32 %n, float %divisor, ptr %p) {
entry:
  %x = load float, ptr %p
  %quotient = fdiv float %x, %divisor
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %latch ]
  %is_second = icmp eq i32 %i, 2
  br i1 %is_second, label %use, label %latch
use:
  store volatile float %quotient, ptr %p
  br label %latch
latch:
  %next = shl i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
