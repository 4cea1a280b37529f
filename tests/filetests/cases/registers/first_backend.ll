; The calling conventions and intrinsics of LLVM's first PTX backend, and stores in its three addressing modes.
; RUN: --abi=registers --regalloc=file
; CHECK: %tid.w
; CHECK: %lanemask_le
; CHECK: bar.sync 1
; CHECK: add.s64 [[SUM:%rd[0-9]+]],
; CHECK: st.shared.b32 {{\[}}[[SUM]]{{\]}}
; CHECK: st.global.b32 [{{%rd[0-9]+}}+8]
; CHECK: st.global.b32 [table+4]
@table = addrspace(1) global [4 x i32] zeroinitializer
define ptx_device void @f(ptr addrspace(3) %shared, ptr addrspace(1) %global, i64 %i) {
  %w = call i32 @llvm.ptx.read.tid.w()
  %mask = call i32 @llvm.ptx.read.lanemask.le()
  call void @llvm.ptx.bar.sync(i32 1)
  %by_register = getelementptr i8, ptr addrspace(3) %shared, i64 %i
  store i32 %w, ptr addrspace(3) %by_register
  %by_constant = getelementptr i32, ptr addrspace(1) %global, i64 2
  store i32 %mask, ptr addrspace(1) %by_constant
  store i32 %mask, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 1)
  ret void
}
