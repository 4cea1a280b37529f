; A flag decides whether an earlier argument is printed, and the group may be missing, as it was until LLVM 21.
; RUN: -mcpu=sm_90
; CHECK: .version 8.0
; CHECK: complete_tx::bytes.L2::cache_hint [{{%rd[0-9]+}}], [{{%rd[0-9]+}}, {{.%r[0-9]+.}}], [{{%rd[0-9]+}}], {{%rd[0-9]+}};
define void @load(ptr addrspace(3) %to, ptr addrspace(3) %barrier, ptr %map, i32 %x, i16 %blocks, i64 %policy) {
  call void @llvm.nvvm.cp.async.bulk.tensor.g2s.tile.1d(ptr addrspace(3) %to, ptr addrspace(3) %barrier, ptr %map, i32 %x, i16 %blocks, i64 %policy, i1 false, i1 true)
  ret void
}
