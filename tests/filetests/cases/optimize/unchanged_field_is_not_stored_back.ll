; RUN: -mcpu=sm_80 -O2
; CHECK: .entry first_of_two
; CHECK: st.global
; CHECK-NOT: st.global
; LAUNCH: first_of_two(i32 [1 2] -> [8 2])
define ptx_kernel void @first_of_two(ptr %pair) {
  %second = getelementptr i32, ptr %pair, i64 1
  %a = load i32, ptr %pair
  %b = load i32, ptr %second
  %sum = add i32 %a, 7
  store i32 %sum, ptr %pair
  store i32 %b, ptr %second
  ret void
}

; The store restores what another may have changed.
; CHECK: .entry restore
; LAUNCH: restore(i64 0, i32 [5])
define ptx_kernel void @restore(i64 %index, ptr %p) {
  %old = load i32, ptr %p
  %other = getelementptr i32, ptr %p, i64 %index
  store i32 9, ptr %other
  store i32 %old, ptr %p
  ret void
}

; Between two lives of a slot, another has had its bytes.
; LAUNCH: next_life(i64 0, i32 [0 0] -> [7 9])
define ptx_kernel void @next_life(i64 %index, ptr %out) {
  %a = alloca [8 x i32]
  %b = alloca [8 x i32]
  %in_a = getelementptr i32, ptr %a, i64 %index
  %in_b = getelementptr i32, ptr %b, i64 %index
  call void @llvm.lifetime.start.p0(ptr %a)
  store i32 7, ptr %in_a
  %kept = load i32, ptr %a
  call void @llvm.lifetime.end.p0(ptr %a)
  call void @llvm.lifetime.start.p0(ptr %b)
  store i32 9, ptr %in_b
  %other = load i32, ptr %b
  call void @llvm.lifetime.end.p0(ptr %b)
  call void @llvm.lifetime.start.p0(ptr %a)
  store i32 %kept, ptr %a
  %again = load i32, ptr %in_a
  call void @llvm.lifetime.end.p0(ptr %a)
  store i32 %again, ptr %out
  %second = getelementptr i32, ptr %out, i64 1
  store i32 %other, ptr %second
  ret void
}

; Alignment for vectors keeps no store where one word has changed, or none.
; CHECK: .entry second_vector
; CHECK: st.global.b32
; CHECK-NOT: st.global
; LAUNCH: second_vector(i32 [1 2 3 4] -> [4 2 3 4])
define ptx_kernel void @second_vector(ptr %p) {
  %p1 = getelementptr i32, ptr %p, i64 1
  %p2 = getelementptr i32, ptr %p, i64 2
  %p3 = getelementptr i32, ptr %p, i64 3
  %a = load i32, ptr %p, align 8
  %b = load i32, ptr %p1
  %c = load i32, ptr %p2, align 8
  %d = load i32, ptr %p3
  %sum = add i32 %a, %c
  store i32 %sum, ptr %p, align 8
  store i32 %b, ptr %p1
  store i32 %c, ptr %p2, align 8
  store i32 %d, ptr %p3
  ret void
}
