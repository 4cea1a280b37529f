; It never runs, and ptxas would crash on it.
; RUN: -mcpu=sm_80
; CHECK-NOT: +4096
; LAUNCH: k(i32 [1 2 3 4], i32 0, i32 [9] -> [9])
define void @f(ptr byval([4 x i32]) align 4 %s, i32 %c, ptr %out) {
  %t = icmp ne i32 %c, 0
  br i1 %t, label %a, label %j
a:
  %p = getelementptr i8, ptr %s, i32 4096
  %v = load i32, ptr %p
  store i32 %v, ptr %out
  br label %j
j:
  ret void
}
define ptx_kernel void @k(ptr %in, i32 %c, ptr %out) {
  call void @f(ptr byval([4 x i32]) align 4 %in, i32 %c, ptr %out) noinline
  ret void
}
