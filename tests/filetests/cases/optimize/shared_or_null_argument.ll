; A pointer that is either shared or null has no space that a callee could give it.
; LAUNCH: k(i32 0, i32 [5] -> [0])
; LAUNCH: k(i32 1, i32 [5] -> [1])
@tile = internal addrspace(3) global i32 undef

define internal i1 @is_shared(ptr %p) noinline {
  %is = call i1 @llvm.nvvm.isspacep.shared(ptr %p)
  ret i1 %is
}

define ptx_kernel void @k(i32 %wanted, ptr %out) {
  %is_wanted = icmp ne i32 %wanted, 0
  %p = select i1 %is_wanted, ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr null
  %is = call i1 @is_shared(ptr %p)
  %number = zext i1 %is to i32
  store i32 %number, ptr %out
  ret void
}
