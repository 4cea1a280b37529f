; A block may be reached twice from one predecessor.
; LAUNCH: repeated(i32 1, i32 [_] -> [7])
; LAUNCH: repeated(i32 9, i32 [_] -> [7])
; LAUNCH: repeated(i32 2, i32 [_] -> [2])
define ptx_kernel void @repeated(i32 %key, ptr %out) {
entry:
  switch i32 %key, label %other [ i32 1, label %done  i32 9, label %done ]
other:
  %odd = trunc i32 %key to i1
  br i1 %odd, label %done, label %done
done:
  %v = phi i32 [ 7, %entry ], [ 7, %entry ], [ %key, %other ], [ %key, %other ]
  store i32 %v, ptr %out
  ret void
}
