; The ends of a fill that later stores cover are not written twice.
; RUN: -mcpu=sm_80
; CHECK-NOT: ], 0;
; CHECK: +4], 0;
; CHECK: +12], 0;
; CHECK-NOT: ], 0;
; LAUNCH: k(i32 7, i32 [1 1 1 1 1] -> [7 0 7 0 7])
define ptx_kernel void @k(i32 %x, ptr %record) {
  call void @llvm.memset.p0.i64(ptr align 4 %record, i8 0, i64 20, i1 false)
  store i32 %x, ptr %record
  %middle = getelementptr i32, ptr %record, i32 2
  store i32 %x, ptr %middle
  %last = getelementptr i32, ptr %record, i32 4
  store i32 %x, ptr %last
  ret void
}
