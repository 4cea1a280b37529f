; ptxas crashes on a negative offset from a device function's parameter, even in code that never runs.
; RUN: -O0
; RUN: -O2
; CHECK-NOT: $param0+-4
; LAUNCH: k(i32 0, i32 [7 8] -> [8 8])
define i32 @pick(ptr byval([2 x i32]) %p, i32 %never) noinline {
  %below = icmp ne i32 %never, 0
  br i1 %below, label %outside, label %inside
outside:
  %before = getelementptr i8, ptr %p, i64 -4
  %x = load i32, ptr %before
  ret i32 %x
inside:
  %second = getelementptr i8, ptr %p, i64 4
  %y = load i32, ptr %second
  ret i32 %y
}
define ptx_kernel void @k(i32 %never, ptr %p) {
  %x = call i32 @pick(ptr byval([2 x i32]) %p, i32 %never)
  store i32 %x, ptr %p
  ret void
}
