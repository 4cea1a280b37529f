; Near cases that all lead to one block are a test of a bit.
; RUN: -mcpu=sm_80
; CHECK-NOT: brx
; LAUNCH: member(i8 -3, i32 [0] -> [1])
; LAUNCH: member(i8 -2, i32 [0])
; LAUNCH: member(i8 5, i32 [0] -> [1])
; LAUNCH: member(i8 60, i32 [0] -> [1])
; LAUNCH: member(i8 61, i32 [0])
define ptx_kernel void @member(i8 %key, ptr %out) {
entry:
  switch i8 %key, label %done [ i8 -3, label %yes  i8 4, label %yes  i8 5, label %yes  i8 9, label %yes  i8 60, label %yes ]
yes:
  store i32 1, ptr %out
  br label %done
done:
  ret void
}
