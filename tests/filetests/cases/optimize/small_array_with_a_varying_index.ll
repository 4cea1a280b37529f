; An array of a few words lives in registers though its index varies, also where that counts from one or picks a field.
; RUN: -mcpu=sm_80
; CHECK-NOT: .local
; CHECK: .entry longer
; CHECK: .local
; LAUNCH: axis(i32 0, i32 [_ _ _ _] -> [11 20 30 2])
; LAUNCH: axis(i32 1, i32 [_ _ _ _] -> [10 21 30 4])
; LAUNCH: axis(i32 2, i32 [_ _ _ _] -> [10 20 31 6])
; LAUNCH: longer(i32 4, i32 [_] -> [9])
; LAUNCH: partial_word(i32 1, i32 [_] -> [-1])
define ptx_kernel void @axis(i32 %axis, ptr %out) {
  %point = alloca [3 x i32]
  %pairs = alloca [3 x { i32, i32 }]
  store [3 x i32] [i32 10, i32 20, i32 30], ptr %point
  store [6 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6], ptr %pairs
  %from_one = add i32 %axis, 1
  %beyond = getelementptr inbounds i32, ptr %point, i32 %from_one
  %element = getelementptr inbounds i32, ptr %beyond, i32 -1
  %old = load i32, ptr %element
  %new = add i32 %old, 1
  store i32 %new, ptr %element
  %whole = load [3 x i32], ptr %point
  store [3 x i32] %whole, ptr %out
  %field = getelementptr inbounds { i32, i32 }, ptr %pairs, i32 %axis, i32 1
  %second = load i32, ptr %field
  %last = getelementptr i32, ptr %out, i32 3
  store i32 %second, ptr %last
  ret void
}

define ptx_kernel void @longer(i32 %index, ptr %out) {
  %array = alloca [5 x i32]
  store [5 x i32] [i32 1, i32 3, i32 5, i32 7, i32 9], ptr %array
  %element = getelementptr inbounds i32, ptr %array, i32 %index
  %value = load i32, ptr %element
  store i32 %value, ptr %out
  ret void
}

; The other element keeps the bits that this type lacks.
define ptx_kernel void @partial_word(i32 %index, ptr %out) {
  %array = alloca [2 x i32]
  store i32 -1, ptr %array
  %element = getelementptr inbounds i32, ptr %array, i32 %index
  store i28 5, ptr %element
  %value = load i32, ptr %array
  store i32 %value, ptr %out
  ret void
}
