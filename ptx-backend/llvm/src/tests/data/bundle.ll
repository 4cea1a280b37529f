; In bitcode a bundle comes before its call, and so may be the first record of a block.
; After a change: llvm-as-22 bundle.ll
declare void @llvm.assume(i1)

define void @aligned(ptr %p) {
  br label %next
next:
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 16) ]
  store i64 1, ptr %p, align 8
  ret void
}
