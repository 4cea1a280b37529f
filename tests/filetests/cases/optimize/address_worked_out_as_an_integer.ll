; Numba reaches an element of a strided array through an integer, which a loop steps as it does a pointer.
; RUN: -mcpu=sm_80 --print-after=reduce
; CHECK: ptr = phi
; LAUNCH: column(i32 [1 2 3 4 5 6], i64 8, i64 3, i32 [_] -> [9])
; LAUNCH: column(i32 [1 2 3 4 5 6], i64 4, i64 6, i32 [_] -> [21])
define ptx_kernel void @column(ptr %data, i64 %stride, i64 %length, ptr %out) {
entry:
  %base = ptrtoint ptr %data to i64
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %larger, %loop ]
  %offset = mul i64 %index, %stride
  %number = add i64 %base, %offset
  %element = inttoptr i64 %number to ptr
  %value = load i32, ptr %element
  %larger = add i32 %sum, %value
  %next = add i64 %index, 1
  %goes_on = icmp slt i64 %next, %length
  br i1 %goes_on, label %loop, label %done
done:
  store i32 %larger, ptr %out
  ret void
}
