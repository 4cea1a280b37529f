; A struct of bytes that is loaded as one word and taken apart is loaded as its bytes, from before a later store.
; RUN: -mcpu=sm_80
; CHECK-NOT: prmt
; LAUNCH: channels(i8 [1 2 3 200] -> [0 0 0 0], i32 [_ _ _] -> [1 3 200])
define ptx_kernel void @channels(ptr %pixel, ptr %out) {
  %word = load i32, ptr %pixel, align 1
  store i32 0, ptr %pixel, align 1
  %red = and i32 %word, 255
  %upper = lshr i32 %word, 16
  %byte = trunc i32 %upper to i8
  %blue = zext i8 %byte to i32
  %alpha = lshr i32 %word, 24
  store i32 %red, ptr %out
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %blue, ptr %second
  %third = getelementptr i32, ptr %out, i32 2
  store i32 %alpha, ptr %third
  ret void
}
