; The library was made to store 8 bytes where the module has room for 4.
; RUN: --link long_pointers.lib.ll
target datalayout = "e-p3:32:32-i64:64"
declare void @keep(ptr, ptr addrspace(3))
define void @f(ptr %place) {
  call void @keep(ptr %place, ptr addrspace(3) null)
  ret void
}
; ERROR:
; long_pointers.lib.ll:1:21: error: this library lays out `ptr addrspace(3)` otherwise than the module does
;   target datalayout = "e-i64:64"
;                       ^
