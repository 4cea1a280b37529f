; A small function is inlined and then dropped, but not one that is noinline, replaceable by the linker, or recursive.
; CHECK-NOT: small
; CHECK: .entry k(
; CHECK-NOT: small
; CHECK: call.uni {{.*}}barred
; CHECK: call.uni {{.*}}replaceable
; LAUNCH: k(i32 3, i32 [_] -> [55])
define internal i32 @small(i32 %x) {
  %y = add i32 %x, 1
  ret i32 %y
}
define internal i32 @barred(i32 %x) noinline {
  %y = mul i32 %x, 2
  ret i32 %y
}
define weak i32 @replaceable(i32 %x) {
  %y = add i32 %x, 2
  ret i32 %y
}
define internal i32 @triangle(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %step
base:
  ret i32 0
step:
  %m = sub i32 %n, 1
  %rest = call i32 @triangle(i32 %m)
  %sum = add i32 %rest, %n
  ret i32 %sum
}
define ptx_kernel void @k(i32 %x, ptr %out) {
  %a = call i32 @small(i32 %x)
  %b = call i32 @barred(i32 %a)
  %c = call i32 @replaceable(i32 %b)
  %d = call i32 @triangle(i32 %c)
  store i32 %d, ptr %out
  ret void
}
