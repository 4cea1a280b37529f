; An empty `optional<float>` stores one byte of its value. The word still goes round as one, and keeps its other bytes.
; RUN: -mcpu=sm_80
; CHECK-NOT: {{prmt|shl|shr|\.local}}
; LAUNCH: clear(i32 0x11223344, i32 1, i32 [0] -> [0x11227f44])
; LAUNCH: clear(i32 0x11223344, i32 0, i32 [0] -> [0x11223344])
define ptx_kernel void @clear(i32 %x, i32 %flag, ptr %out) {
entry:
  %word = alloca i32
  store i32 %x, ptr %word
  %is_set = icmp ne i32 %flag, 0
  br i1 %is_set, label %change, label %done
change:
  %second = getelementptr i8, ptr %word, i64 1
  store i8 127, ptr %second
  br label %done
done:
  %value = load i32, ptr %word
  store i32 %value, ptr %out
  ret void
}
