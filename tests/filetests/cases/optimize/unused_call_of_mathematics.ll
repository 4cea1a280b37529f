; A function of mathematics returns, so an unused call of it goes. Any other that has a loop might not.
; RUN: -mcpu=sm_80
; CHECK-LABEL: .entry unused
; CHECK-NOT: __internal_small
; CHECK: own_small
define internal double @__internal_small(double %start) noinline {
entry:
  br label %loop
loop:
  %x = phi double [ %start, %entry ], [ %half, %loop ]
  %half = fmul double %x, 0.5
  %again = fcmp ogt double %half, 1.0
  br i1 %again, label %loop, label %done
done:
  ret double %half
}

define internal double @own_small(double %start) noinline {
entry:
  br label %loop
loop:
  %x = phi double [ %start, %entry ], [ %half, %loop ]
  %half = fmul double %x, 0.5
  %again = fcmp ogt double %half, 1.0
  br i1 %again, label %loop, label %done
done:
  ret double %half
}

define ptx_kernel void @unused(double %x) {
  %a = call double @__internal_small(double %x)
  %b = call double @own_small(double %x)
  ret void
}
