; Of two stores to one place the first goes, unless something between may read it.
; RUN: -mcpu=sm_80
; CHECK-NOT: , 11;
; CHECK: , 22;
; CHECK: , 33;
; LAUNCH: k(i32 0, i32 [_ _] -> [33 22])
define ptx_kernel void @k(i32 %index, ptr %p) {
  store i32 11, ptr %p
  store i32 22, ptr %p
  %at = getelementptr i32, ptr %p, i32 %index
  %seen = load i32, ptr %at
  store i32 33, ptr %p
  %second = getelementptr i32, ptr %p, i32 1
  store i32 %seen, ptr %second
  ret void
}
