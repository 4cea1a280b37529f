define ptx_kernel i32 @f() {
  ret i32 0
}
; ERROR:
; kernel_with_result.ll:1:23: error: a kernel cannot return a value
;   define ptx_kernel i32 @f() {
;                         ^
