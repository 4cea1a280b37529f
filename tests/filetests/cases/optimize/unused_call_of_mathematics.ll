; A function of mathematics returns, so an unused call of it goes. Any other might not.
; RUN: -mcpu=sm_80
; CHECK-LABEL: .entry unused
; CHECK-NOT: __internal_cube
; CHECK: own_cube
define internal double @__internal_cube(double %x) noinline {
  %square = fmul double %x, %x
  %cube = fmul double %square, %x
  ret double %cube
}

define internal double @own_cube(double %x) noinline {
  %square = fmul double %x, %x
  %cube = fmul double %square, %x
  ret double %cube
}

define ptx_kernel void @unused(double %x) {
  %a = call double @__internal_cube(double %x)
  %b = call double @own_cube(double %x)
  ret void
}
