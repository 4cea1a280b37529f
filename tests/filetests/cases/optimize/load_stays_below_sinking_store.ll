; The first store moves down to join the second, so the load of its bytes cannot move up to join the other load.
; LAUNCH: k(i32 [100 20] -> [7 3], i32 [_] -> [97], i32 3, i32 7)
define ptx_kernel void @k(ptr %p, ptr %out, i32 %x, i32 %y) {
  %q = getelementptr i32, ptr %p, i64 1
  store i32 %x, ptr %q
  %a = load i32, ptr %p, align 8
  store i32 %y, ptr %p, align 8
  %b = load i32, ptr %q
  %difference = sub i32 %a, %b
  store i32 %difference, ptr %out
  ret void
}
