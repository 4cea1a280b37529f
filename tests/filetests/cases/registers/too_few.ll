; RUN: --abi=registers --regalloc=file -mcpu=sm_100a
define void @f(ptr addrspace(6) %to, ptr %from) {
  %values = load <128 x i32>, ptr %from
  call void @llvm.nvvm.tcgen05.st.32x32b.x128(ptr addrspace(6) %to, <128 x i32> %values, i1 false)
  ret void
}
; ERROR:
; too_few.ll:4:3: error: this operation needs more than the 128 `.b32` registers of the register file
;     call void @llvm.nvvm.tcgen05.st.32x32b.x128(ptr addrspace(6) %to, <128 x i32> %v
;     ^
