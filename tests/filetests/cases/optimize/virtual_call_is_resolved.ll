; A call through a constant table is inlined. The table then goes, with the functions that only it named.
; RUN: -mcpu=sm_80
; CHECK-NOT: {{call|table|missing|\.func}}
; CHECK: .entry k
; CHECK-NOT: call
; LAUNCH: k(i32 21, i32 [_] -> [42])
@table = linkonce_odr constant [2 x ptr] [ptr @missing, ptr @twice]

declare i32 @missing(i32)

define linkonce_odr i32 @twice(i32 %x) {
  %double = shl i32 %x, 1
  ret i32 %double
}

define internal i32 @dispatch(ptr %object, i32 %x) {
  %methods = load ptr, ptr %object
  %at = getelementptr ptr, ptr %methods, i32 1
  %method = load ptr, ptr %at
  %result = call i32 %method(i32 %x)
  ret i32 %result
}

define ptx_kernel void @k(i32 %x, ptr %out) {
  %object = alloca ptr
  store ptr @table, ptr %object
  %result = call i32 @dispatch(ptr %object, i32 %x)
  store i32 %result, ptr %out
  ret void
}
