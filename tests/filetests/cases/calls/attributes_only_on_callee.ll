; A direct call that leaves out its callee's `byval` or `signext` gets them, as with llc.
; CHECK: .func extends(
; CHECK: ld.global.s8
; LAUNCH: copies(i32 [5 6] -> [11 6])
declare void @external(i8 signext)
define void @extends(ptr addrspace(1) %p) {
  %byte = load i8, ptr addrspace(1) %p
  call void @external(i8 %byte)
  ret void
}
define i32 @clears(ptr byval([2 x i32]) align 4 %pair) {
  %q = getelementptr i32, ptr %pair, i64 1
  %a = load i32, ptr %pair
  %b = load i32, ptr %q
  store volatile i32 0, ptr %q
  %sum = add i32 %a, %b
  ret i32 %sum
}
define ptx_kernel void @copies(ptr %p) {
  %sum = call i32 @clears(ptr %p)
  store i32 %sum, ptr %p
  ret void
}
