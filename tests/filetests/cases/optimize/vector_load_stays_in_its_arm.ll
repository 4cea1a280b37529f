; The first lane is not raised above the branch, although the other arm loads it too.
; RUN: -mcpu=sm_80
; CHECK: ld.global.v2
; LAUNCH: k(i32 [3 4] -> [7 4], i32 2)
; LAUNCH: k(i32 [3 4] -> [3 3], i32 1)
define ptx_kernel void @k(ptr %p, i32 %n) {
entry:
  %second = getelementptr i32, ptr %p, i32 1
  %is_whole = icmp eq i32 %n, 2
  br i1 %is_whole, label %whole, label %tail
whole:
  %a = load i32, ptr %p, align 8
  %b = load i32, ptr %second
  %sum = add i32 %a, %b
  store i32 %sum, ptr %p
  ret void
tail:
  %only = load i32, ptr %p
  store i32 %only, ptr %second
  ret void
}
