; A product is folded into the sum that uses it.
; RUN: -mcpu=sm_80
; CHECK: mad.lo.s32 [[SUM:%r[0-9]+]], {{.*}}, 1;
; CHECK: st.global.b32 {{.*}}, [[SUM]];
; LAUNCH: step(i32 3, i32 [5] -> [16])
define ptx_kernel void @step(i32 %factor, ptr %p) {
  %x = load i32, ptr %p
  %product = mul i32 %x, %factor
  %sum = add i32 %product, 1
  store i32 %sum, ptr %p
  ret void
}
