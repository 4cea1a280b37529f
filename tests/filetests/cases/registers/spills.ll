; More values and predicates are live than the file has registers: they are spilled, and a special register is reread.
; RUN: --regalloc=file
; CHECK: .local
; CHECK: st.local.b32
; CHECK: st.local.b16
; CHECK: ld.local.b16
; CHECK: setp.ne.b16
; CHECK: %ntid.x
; LAUNCH: k(i32 3, i32 [_] -> [601])
define ptx_kernel void @k(i32 %x, ptr %out) {
  %threads = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %slot = alloca <200 x i32>
  %one = insertelement <200 x i32> poison, i32 %x, i32 0
  %all = shufflevector <200 x i32> %one, <200 x i32> poison, <200 x i32> zeroinitializer
  store volatile <200 x i32> %all, ptr %slot
  %values = load volatile <200 x i32>, ptr %slot
  %positive = icmp sgt <200 x i32> %values, zeroinitializer
  %chosen = select <200 x i1> %positive, <200 x i32> %values, <200 x i32> splat (i32 7)
  %sum = call i32 @llvm.vector.reduce.add.v200i32(<200 x i32> %chosen)
  %total = add i32 %sum, %threads
  store i32 %total, ptr %out
  ret void
}
