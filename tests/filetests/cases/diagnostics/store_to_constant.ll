define void @f(ptr addrspace(4) %p) {
  store i32 0, ptr addrspace(4) %p
  ret void
}
; ERROR:
; store_to_constant.ll:2:3: error: this stores to constant memory, which only the host can write
;     store i32 0, ptr addrspace(4) %p
;     ^
