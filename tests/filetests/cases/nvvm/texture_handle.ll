; A handle is made from a variable, which the call also names as metadata.
; CHECK: .global .texref t;
; CHECK: mov.u64 {{%rd[0-9]+}}, t;
@t = internal addrspace(1) global i64 0
declare i64 @llvm.nvvm.texsurf.handle.p1(metadata, ptr addrspace(1))
define i64 @f() {
  %h = call i64 @llvm.nvvm.texsurf.handle.p1(metadata ptr addrspace(1) @t, ptr addrspace(1) @t)
  ret i64 %h
}
!nvvm.annotations = !{!1}
!1 = !{ptr addrspace(1) @t, !"texture", i32 1}
