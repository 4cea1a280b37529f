; A parameter that is too wide is refused even if nothing uses it.
; RUN: -O0
define ptx_kernel void @j(ptr %p, i32767 %x) {
  ret void
}
; ERROR:
; unused_parameter_too_wide.ll:3:24: error: `i32767` is too wide: an integer in a function has at most 16320 bits
;   define ptx_kernel void @j(ptr %p, i32767 %x) {
;                          ^
