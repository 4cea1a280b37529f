; Functions are declared before any is defined, so they may call each other in any order. Each call has its own frame.
; LAUNCH: start(i32 5, i32 [_] -> [9])
define ptx_kernel void @start(i32 %n, ptr %out) {
  %sum = call i32 @keep(i32 %n)
  store i32 %sum, ptr %out
  ret void
}

define internal i32 @keep(i32 %n) {
  %slot = alloca i32
  store volatile i32 %n, ptr %slot
  %less = sub i32 %n, 1
  %rest = call i32 @skip(i32 %less)
  %kept = load volatile i32, ptr %slot
  %sum = add i32 %kept, %rest
  ret i32 %sum
}

define internal i32 @skip(i32 %n) {
  %stop = icmp sle i32 %n, 0
  br i1 %stop, label %zero, label %more
zero:
  ret i32 0
more:
  %less = sub i32 %n, 1
  %sum = call i32 @keep(i32 %less)
  ret i32 %sum
}
