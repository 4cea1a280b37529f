target datalayout = "e-i64:64"
define void @keep(ptr %place, ptr addrspace(3) %p) {
  store ptr addrspace(3) %p, ptr %place
  ret void
}
