; Cases with gaps that all give one value are a test of a bit.
; RUN: -mcpu=sm_80
; CHECK: shr.u64
; CHECK-NOT: bra
; LAUNCH: k<<<1, 7>>>(i8 [8 9 11 63 64 73 -119] -> [0 1 0 1 0 0 0])
define ptx_kernel void @k(ptr %keys) {
entry:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i8, ptr %keys, i32 %t
  %key = load i8, ptr %at
  switch i8 %key, label %done [
    i8 9, label %member
    i8 10, label %member
    i8 13, label %member
    i8 32, label %member
    i8 44, label %member
    i8 63, label %member
  ]
member:
  br label %done
done:
  %value = phi i8 [ 0, %entry ], [ 1, %member ]
  store i8 %value, ptr %at
  ret void
}
