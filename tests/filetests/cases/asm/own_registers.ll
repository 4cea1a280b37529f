; A register that assembly declares does not hide an operand, whatever its name.
; CHECK: ld.param.b32 [[X:%vr[0-9]+]],
; CHECK: add.s32 [[Y:%vr[0-9]+]], [[X]], %r0;
; CHECK: st.param.b32 {{.*}}, [[Y]];
define i32 @f(i32 %x) {
  %y = call i32 asm "{ .reg .b32 %r0; mov.b32 %r0, 7; add.s32 $0, $1, %r0; }", "=r,r"(i32 %x)
  ret i32 %y
}
