; Two offsets that cancel only in 32 bits still reach the first element.
; RUN: -mcpu=sm_80
; LAUNCH: wraps(i32 -2147483648, i32 [_] -> [9])
target datalayout = "e-p5:32:32-i64:64-i128:128-v16:16-v32:32-n16:32:64"

define ptx_kernel void @wraps(i32 %far, ptr %out) {
  %array = alloca i32, addrspace(5)
  store i32 1, ptr addrspace(5) %array
  %away = getelementptr i8, ptr addrspace(5) %array, i32 %far
  %back = getelementptr i8, ptr addrspace(5) %away, i32 -2147483648
  store i32 9, ptr addrspace(5) %back
  %value = load i32, ptr addrspace(5) %array
  store i32 %value, ptr %out
  ret void
}
