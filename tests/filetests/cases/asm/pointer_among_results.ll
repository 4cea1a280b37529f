; Each pointer that assembly yields has its own address space, whatever the first result is.
; LAUNCH: after_integer(i32 [0] -> [1], i32 [0], i32 0)
; LAUNCH: after_shared_pointer(i32 [0] -> [2])
define ptx_kernel void @after_integer(ptr %p, ptr %other, i32 %n) {
  %results = call {i32, ptr} asm "mov.u32 $0, 1; mov.u64 $1, $2;", "=r,=l,l"(ptr %p)
  %same = extractvalue {i32, ptr} %results, 1
  %is_zero = icmp eq i32 %n, 0
  %chosen = select i1 %is_zero, ptr %same, ptr %other
  store i32 1, ptr %chosen
  ret void
}
define ptx_kernel void @after_shared_pointer(ptr %p) {
  %results = call {ptr addrspace(3), ptr} asm "mov.u64 $0, 0; mov.u64 $1, $2;", "=l,=l,l"(ptr %p)
  %same = extractvalue {ptr addrspace(3), ptr} %results, 1
  store i32 2, ptr %same
  ret void
}
