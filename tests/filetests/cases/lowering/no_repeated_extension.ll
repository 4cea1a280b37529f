; A byte that its load has extended is not extended again.
; RUN: -mcpu=sm_80 -O0
; CHECK: ld.global.s8 [[BYTE:%r[0-9]+]],
; CHECK-NEXT: shr.s32 [[HALF:%r[0-9]+]], [[BYTE]], 1;
; CHECK-NEXT: cvt.rn.f32.s32 {{%[a-z0-9]+}}, [[HALF]];
define float @halve(ptr addrspace(1) %p) {
  %byte = load i8, ptr addrspace(1) %p
  %half = ashr i8 %byte, 1
  %r = sitofp i8 %half to float
  ret float %r
}
