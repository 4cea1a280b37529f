; A cast to parameter space names the kernel's parameter, though other uses need a copy of it on the stack.
; CHECK-NOT: cvta.to.param
; LAUNCH: k(i32 {5 6}, i32 1, i32 [_] -> [6])
define ptx_kernel void @k(ptr byval([2 x i32]) %p, i32 %which, ptr %out) {
  %first = addrspacecast ptr %p to ptr addrspace(101)
  %second = getelementptr i32, ptr addrspace(101) %first, i64 1
  %is_first = icmp eq i32 %which, 0
  %chosen = select i1 %is_first, ptr addrspace(101) %first, ptr addrspace(101) %second
  %x = load i32, ptr addrspace(101) %chosen
  store i32 %x, ptr %out
  ret void
}
