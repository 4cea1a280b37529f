; RUN: --abi=registers
define void @f(i32 %first, ...) {
  ret void
}
; ERROR:
; variadic_is_refused.ll:2:13: error: the register convention has no variadic functions
;   define void @f(i32 %first, ...) {
;               ^
