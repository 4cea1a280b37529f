define ptx_kernel void @k(ptr addrspace(101) byval(i32) %p) {
  store i32 1, ptr addrspace(101) %p
  ret void
}
; ERROR:
; store_to_parameter.ll:2:3: error: this stores to a kernel's parameter, which only the host can write
;     store i32 1, ptr addrspace(101) %p
;     ^
