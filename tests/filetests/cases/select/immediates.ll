; Constants are operands, on either side, and need no register.
; CHECK-NOT: mov
; CHECK: sub.s32 {{%r[0-9]+}}, 7, %r
; CHECK: add.rn.f32 {{.*}}, 0f3FC00000;
; CHECK: mul.rn.f64 {{.*}}, 0dC000000000000000;
; CHECK: st.global.b16 [{{%rd[0-9]+}}], -3;
define void @immediates(i32 %i, float %f, double %d, ptr addrspace(1) %p) {
  %a = sub i32 7, %i
  store volatile i32 %a, ptr addrspace(1) %p
  %b = fadd float %f, 1.5
  store volatile float %b, ptr addrspace(1) %p
  %c = fmul double %d, -2.0
  store volatile double %c, ptr addrspace(1) %p
  store i16 -3, ptr addrspace(1) %p
  ret void
}
