; Rows of a matrix of unknown width are one stride apart, so only the first address needs a product.
; RUN: -mcpu=sm_80
; CHECK: ld.global
; CHECK-NOT: {{mul|mad}}.lo
; CHECK: st.global
; LAUNCH: column(i32 2, i32 1, i32 1, i32 [0 0 0 1 0 2 0 3 0 4 0 5 0 6 0 7 0 8], i32 [_] -> [1793])
; LAUNCH: column(i32 -1, i32 -8, i32 0, i32 [0 1 2 3 4 5 6 7 8], i32 [_] -> [502])
define ptx_kernel void @column(i32 %width, i32 %first, i32 %x, ptr %matrix, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %row = add nsw i32 %first, %i
  %start = mul nsw i32 %row, %width
  %index = add nsw i32 %start, %x
  %address = getelementptr i32, ptr %matrix, i32 %index
  %element = load i32, ptr %address
  %weighed = shl i32 %element, %i
  %more = add i32 %sum, %weighed
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 8
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %out
  ret void
}

; Without `nsw` the product may wrap, and then the stride is not what it seems.
; LAUNCH: wrapping(i32 -2147483647, i32 0, i32 0, i32 [1 0 2 0 3 0 4 0 5 0 6 0 7 0 8], i32 [_] -> [1793])
define ptx_kernel void @wrapping(i32 %width, i32 %first, i32 %x, ptr %matrix, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %twice = shl nsw i32 %i, 1
  %row = add nsw i32 %first, %twice
  %start = mul i32 %row, %width
  %index = add nsw i32 %start, %x
  %address = getelementptr i32, ptr %matrix, i32 %index
  %element = load i32, ptr %address
  %weighed = shl i32 %element, %i
  %more = add i32 %sum, %weighed
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 8
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %out
  ret void
}
