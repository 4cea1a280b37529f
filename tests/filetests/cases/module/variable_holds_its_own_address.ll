; An older ptxas needs a declaration before a variable that names itself.
; RUN: -mcpu=sm_80
; CHECK: .extern .global {{.*}} ring
; expect: 1
@ring = internal addrspace(1) global ptr addrspace(1) @ring

define ptx_kernel void @check(ptr %out) {
  %next = load volatile ptr addrspace(1), ptr addrspace(1) @ring
  %same = icmp eq ptr addrspace(1) %next, @ring
  %word = zext i1 %same to i64
  store i64 %word, ptr %out
  ret void
}
