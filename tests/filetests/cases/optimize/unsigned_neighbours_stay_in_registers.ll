; `y[u]` and `y[u + 1]` differ even if the sum wraps, so neither is stored in the loop.
; RUN: -mcpu=sm_80 -O2
; CHECK: .entry apart
; CHECK-NOT: st.global
; CHECK: bra
; CHECK: st.global
; LAUNCH: apart(i32 [1 2 3] -> [1 16 81], i32 1, i32 3)
define ptx_kernel void @apart(ptr %y, i32 %u, i32 %n) {
  call void @scale(ptr %y, i32 %u, i32 %n, i64 0)
  ret void
}

; An offset back into the first element makes them one.
; LAUNCH: together(i32 [1 2 3] -> [1 432 3], i32 1, i32 3)
define ptx_kernel void @together(ptr %y, i32 %u, i32 %n) {
  call void @scale(ptr %y, i32 %u, i32 %n, i64 -4)
  ret void
}

define internal void @scale(ptr %y, i32 %u, i32 %n, i64 %offset) {
entry:
  %index = zext i32 %u to i64
  %first = getelementptr i32, ptr %y, i64 %index
  %sum = add i32 %u, 1
  %next_index = zext i32 %sum to i64
  %element = getelementptr i32, ptr %y, i64 %next_index
  %second = getelementptr i8, ptr %element, i64 %offset
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = load i32, ptr %first
  %twice = mul i32 %a, 2
  store i32 %twice, ptr %first
  %b = load i32, ptr %second
  %thrice = mul i32 %b, 3
  store i32 %thrice, ptr %second
  %next = add i32 %i, 1
  %goes_on = icmp slt i32 %next, %n
  br i1 %goes_on, label %loop, label %done
done:
  ret void
}
