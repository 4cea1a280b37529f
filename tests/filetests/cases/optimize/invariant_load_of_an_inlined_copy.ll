; What one call never changes of its `byval` copy, the next call finds otherwise.
; RUN: -mcpu=sm_80
; LAUNCH: k(i32 [1 2 5 6] -> [2 6 5 6], i32 1)
define internal i32 @get(ptr byval([2 x i32]) align 8 %pair, i32 %index) {
  %at = getelementptr i32, ptr %pair, i32 %index
  %value = load i32, ptr %at, !invariant.load !0
  ret i32 %value
}
define ptx_kernel void @k(ptr %p, i32 %index) {
  %second = getelementptr i32, ptr %p, i32 2
  %a = call i32 @get(ptr byval([2 x i32]) align 8 %p, i32 %index)
  %b = call i32 @get(ptr byval([2 x i32]) align 8 %second, i32 %index)
  store i32 %a, ptr %p
  %p1 = getelementptr i32, ptr %p, i32 1
  store i32 %b, ptr %p1
  ret void
}
!0 = !{}
