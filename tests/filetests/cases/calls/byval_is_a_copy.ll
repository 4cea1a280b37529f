; What a callee writes to a `byval` argument, its caller does not see, whether or not the call is inlined.
; CHECK: .param .align 4 .b8 $param0[12]
; LAUNCH: by_value(i32 {1 2 3}, i32 1, i32 [_ _ _] -> [102 102 2])
define i32 @bump(ptr byval([3 x i32]) align 4 %array, i32 %index) {
  %element = getelementptr i32, ptr %array, i32 %index
  %old = load i32, ptr %element
  %new = add i32 %old, 100
  store i32 %new, ptr %element
  %middle = getelementptr i32, ptr %array, i32 1
  %result = load i32, ptr %middle
  ret i32 %result
}

define ptx_kernel void @by_value(ptr byval([3 x i32]) align 4 %array, i32 %index, ptr %out) {
  %first = call i32 @bump(ptr byval([3 x i32]) align 4 %array, i32 %index) noinline
  %second = call i32 @bump(ptr byval([3 x i32]) align 4 %array, i32 %index) alwaysinline
  %element = getelementptr i32, ptr %array, i32 %index
  %mine = load i32, ptr %element
  %a = insertvalue [3 x i32] poison, i32 %first, 0
  %b = insertvalue [3 x i32] %a, i32 %second, 1
  %c = insertvalue [3 x i32] %b, i32 %mine, 2
  store [3 x i32] %c, ptr %out
  ret void
}
