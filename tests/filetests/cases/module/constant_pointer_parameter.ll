; ptxas allows no `cvta.const` beside a parameter that is declared `.ptr .const`, which only OpenCL's driver needs.
; CHECK: .param .u64 .ptr .align 1 $param0
; CHECK: cvta.const.u64
define ptx_kernel void @k(ptr addrspace(4) %table, ptr %out) {
  %generic = addrspacecast ptr addrspace(4) %table to ptr
  store ptr %generic, ptr %out
  ret void
}
