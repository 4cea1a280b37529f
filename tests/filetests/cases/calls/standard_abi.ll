; Arguments and results travel in `.param` variables, as in nvcc's code. A kernel ends in `exit`, a function in `ret`.
; RUN: -mcpu=sm_80
declare { i32, double } @callee(i8 signext, float, <2 x i32>)

define ptx_kernel void @caller(i8 %small, ptr addrspace(1) %out) {
  %pair = call { i32, double } @callee(i8 signext %small, float 1.0, <2 x i32> <i32 1, i32 2>)
  %second = extractvalue { i32, double } %pair, 1
  store double %second, ptr addrspace(1) %out
  ret void
}

define i16 @identity(i16 %x) {
  ret i16 %x
}
; OUTPUT:
; .version 7.0
; .target sm_80
; .address_size 64
;
;
; .extern .func (.param .align 8 .b8 $result[16]) callee(
; 	.param .b32 $param0,
; 	.param .b32 $param1,
; 	.param .align 8 .b8 $param2[8]
; );
;
;
; .visible .entry caller(
; 	.param .u8 $param0,
; 	.param .u64 .ptr .global .align 1 $param1
; )
; {
; 	.reg .b32 %r<1>;
; 	.reg .b64 %rd<2>;
;
; 	ld.param.s8 %r0, [$param0];
; 	ld.param.b64 %rd0, [$param1];
; 	{
; 	.param .b32 $arg0;
; 	.param .b32 $arg1;
; 	.param .align 8 .b8 $arg2[8];
; 	.param .align 8 .b8 $returned[16];
; 	st.param.b32 [$arg0], %r0;
; 	st.param.b32 [$arg1], 0f3F800000;
; 	st.param.b32 [$arg2], 1;
; 	st.param.b32 [$arg2+4], 2;
; 	call.uni ($returned), callee, ($arg0, $arg1, $arg2);
; 	ld.param.b64 %rd1, [$returned+8];
; 	}
; 	st.global.b64 [%rd0], %rd1;
; 	exit;
; }
;
; .visible .func (.param .b32 $result) identity(
; 	.param .b32 $param0
; )
; {
; 	.reg .b32 %r<2>;
;
; 	ld.param.b32 %r0, [$param0];
; 	and.b32 %r1, %r0, 65535;
; 	st.param.b32 [$result], %r1;
; 	ret;
; }
