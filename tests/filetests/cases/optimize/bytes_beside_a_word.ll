; The word at the start of a record shows that the bytes after it are aligned. Before that load nothing is known.
; RUN: -mcpu=sm_80
; CHECK-LABEL: .entry after
; CHECK-NOT: ld.global.u8
; CHECK-LABEL: .entry beside
; CHECK: ld.global.u8
; LAUNCH: after(i32 [3 4] -> [7 4])
define ptx_kernel void @after(ptr %record) {
  %word = load i32, ptr %record, align 4
  %at = getelementptr i8, ptr %record, i32 4
  %bytes = load i32, ptr %at, align 1
  %sum = add i32 %word, %bytes
  store i32 %sum, ptr %record
  ret void
}

define ptx_kernel void @beside(ptr %record, i1 %is_aligned, ptr %out) {
  br i1 %is_aligned, label %aligned, label %any
aligned:
  store i32 0, ptr %record, align 4
  br label %any
any:
  %at = getelementptr i8, ptr %record, i32 4
  %bytes = load i32, ptr %at, align 1
  store i32 %bytes, ptr %out
  ret void
}
