; A function's last call of itself becomes a loop, also under a sum or a product. One that passes a slot stays a call.
; RUN: -mcpu=sm_80
; CHECK: .entry looped
; CHECK-NOT: call
; CHECK: .entry mixed
; CHECK: call
; LAUNCH: looped(i32 84, i32 18, i32 [_ _] -> [6 720])
; LAUNCH: mixed(i32 10, i32 [_ _] -> [55 1])
define ptx_kernel void @looped(i32 %a, i32 %b, ptr %out) {
  %divisor = call i32 @gcd(i32 %a, i32 %b)
  store i32 %divisor, ptr %out
  %product = call i32 @factorial(i32 %divisor)
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %product, ptr %second
  ret void
}

define ptx_kernel void @mixed(i32 %n, ptr %out) {
  %number = call i32 @fibonacci(i32 %n)
  store i32 %number, ptr %out
  %above = call i32 @callers_number(i32 %n, ptr %out)
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %above, ptr %second
  ret void
}

define internal i32 @gcd(i32 %a, i32 %b) {
entry:
  %is_done = icmp eq i32 %b, 0
  br i1 %is_done, label %done, label %again
again:
  %rest = urem i32 %a, %b
  %inner = call i32 @gcd(i32 %b, i32 %rest)
  br label %done
done:
  %result = phi i32 [ %a, %entry ], [ %inner, %again ]
  ret i32 %result
}

define internal i32 @factorial(i32 %n) {
entry:
  %is_done = icmp slt i32 %n, 2
  br i1 %is_done, label %done, label %again
again:
  %less = sub nsw i32 %n, 1
  %inner = call i32 @factorial(i32 %less)
  %product = mul nsw i32 %n, %inner
  ret i32 %product
done:
  ret i32 1
}

define internal i32 @fibonacci(i32 %n) {
entry:
  %is_done = icmp slt i32 %n, 2
  br i1 %is_done, label %done, label %again
again:
  %less = sub i32 %n, 1
  %first = call i32 @fibonacci(i32 %less)
  %least = sub i32 %n, 2
  %second = call i32 @fibonacci(i32 %least)
  %sum = add i32 %first, %second
  br label %done
done:
  %result = phi i32 [ %n, %entry ], [ %sum, %again ]
  ret i32 %result
}

define internal i32 @callers_number(i32 %n, ptr %above) {
entry:
  %own = alloca i32
  store i32 %n, ptr %own
  %is_done = icmp eq i32 %n, 0
  br i1 %is_done, label %done, label %again
again:
  %less = sub i32 %n, 1
  %inner = call i32 @callers_number(i32 %less, ptr %own)
  ret i32 %inner
done:
  %number = load i32, ptr %above
  ret i32 %number
}
