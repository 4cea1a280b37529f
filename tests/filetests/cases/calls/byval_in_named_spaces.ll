; A `byval` pointer of a named space points into that space: at the parameter, or at a copy on the stack.
; CHECK-NOT: cvta.to.param
; CHECK-NOT: cvta.to.local
; LAUNCH: in_param(i32 {5 6}, i32 1, i32 [_] -> [6])
; LAUNCH: in_local(i32 {5 6}, i32 1, i32 [_] -> [6])
define ptx_kernel void @in_param(ptr addrspace(101) byval([2 x i32]) %first, i32 %which, ptr %out) {
  %second = getelementptr i32, ptr addrspace(101) %first, i64 1
  %is_first = icmp eq i32 %which, 0
  %chosen = select i1 %is_first, ptr addrspace(101) %first, ptr addrspace(101) %second
  %x = load i32, ptr addrspace(101) %chosen
  store i32 %x, ptr %out
  ret void
}
define ptx_kernel void @in_local(ptr addrspace(5) readonly byval([2 x i32]) %first, i32 %which, ptr %out) {
  %second = getelementptr i32, ptr addrspace(5) %first, i64 1
  %is_first = icmp eq i32 %which, 0
  %chosen = select i1 %is_first, ptr addrspace(5) %first, ptr addrspace(5) %second
  %x = load i32, ptr addrspace(5) %chosen
  store i32 %x, ptr %out
  ret void
}
