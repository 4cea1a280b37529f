define ptx_kernel void @k(ptr addrspace(1) byval(i32) %p) {
  store i32 1, ptr addrspace(1) %p
  ret void
}
; ERROR:
; copied_byval_in_global_space.ll:1:24: error: a `byval` parameter is copied to the stack, which is not in address space 1
;   define ptx_kernel void @k(ptr addrspace(1) byval(i32) %p) {
;                          ^
