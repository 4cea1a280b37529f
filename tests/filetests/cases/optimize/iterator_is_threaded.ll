; An iterator that tests its end twice, as Numba's do, becomes a loop with one test, whose index is never negative.
; RUN: -mcpu=sm_80
; CHECK-NOT: selp
; CHECK: st.global
; LAUNCH: k(i64 3, i64 [9 9 9 9] -> [0 1 2 9])
; LAUNCH: k(i64 -1, i64 [9])
define ptx_kernel void @k(i64 %n, ptr %out) {
entry:
  br label %head
head:
  %index = phi i64 [ 0, %entry ], [ %index.after, %body ]
  %left = phi i64 [ %n, %entry ], [ %left.after, %body ]
  %is_valid = icmp sgt i64 %left, 0
  br i1 %is_valid, label %advance, label %merge
advance:
  %index.next = add nsw i64 %index, 1
  %left.next = sub nsw i64 %left, 1
  br label %merge
merge:
  %index.after = phi i64 [ %index.next, %advance ], [ %index, %head ]
  %left.after = phi i64 [ %left.next, %advance ], [ %left, %head ]
  %item = phi i64 [ %index, %advance ], [ 0, %head ]
  br i1 %is_valid, label %body, label %done
body:
  %is_negative = icmp slt i64 %item, 0
  %wrapped = add i64 %item, %n
  %place = select i1 %is_negative, i64 %wrapped, i64 %item
  %at = getelementptr i64, ptr %out, i64 %place
  store i64 %item, ptr %at
  br label %head
done:
  ret void
}
