; Only the registers that are used are declared, and they are numbered without gaps.
; RUN: -O0
define float @twice(float %x, i64 %unused) {
  %sum = fadd float %x, %x
  ret float %sum
}

define void @nothing() {
  ret void
}
; OUTPUT:
; .version 6.3
; .target sm_75
; .address_size 64
;
;
;
; .visible .func (.param .b32 $result) twice(
; 	.param .b32 $param0,
; 	.param .b64 $param1
; )
; {
; 	.reg .b32 %r<2>;
;
; 	ld.param.b32 %r0, [$param0];
; 	add.rn.f32 %r1, %r0, %r0;
; 	st.param.b32 [$result], %r1;
; 	ret;
; }
;
; .visible .func nothing()
; {
;
; 	ret;
; }
