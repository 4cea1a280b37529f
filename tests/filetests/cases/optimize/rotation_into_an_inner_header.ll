; The outer test leads straight to an inner header, which has too many ways back to be given an entry of its own. Its
; phi takes the outer counter, from the test or from the copy of the test.
; LAUNCH: k(i32 20, i32 23, i32 [_ _] -> [22 63])
; LAUNCH: k(i32 15, i32 17, i32 [_ _] -> [16 131])
define ptx_kernel void @k(i32 %from, i32 %to, ptr %out) {
entry:
  br label %outer
outer:
  %i = phi i32 [ %from, %entry ], [ %next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %more, %latch ]
  %again = icmp slt i32 %i, %to
  br i1 %again, label %inner, label %done
inner:
  %state = phi i32 [ %i, %outer ],
    [ 100, %case0 ], [ 101, %case1 ], [ 102, %case2 ], [ 103, %case3 ],
    [ 104, %case4 ], [ 105, %case5 ], [ 106, %case6 ], [ 107, %case7 ],
    [ 108, %case8 ], [ 109, %case9 ], [ 110, %case10 ], [ 111, %case11 ],
    [ 112, %case12 ], [ 113, %case13 ], [ 114, %case14 ], [ 115, %case15 ]
  store volatile i32 %state, ptr %out
  switch i32 %state, label %latch [
    i32 0, label %case0 i32 1, label %case1 i32 2, label %case2 i32 3, label %case3
    i32 4, label %case4 i32 5, label %case5 i32 6, label %case6 i32 7, label %case7
    i32 8, label %case8 i32 9, label %case9 i32 10, label %case10 i32 11, label %case11
    i32 12, label %case12 i32 13, label %case13 i32 14, label %case14 i32 15, label %case15 ]
case0:
  br label %inner
case1:
  br label %inner
case2:
  br label %inner
case3:
  br label %inner
case4:
  br label %inner
case5:
  br label %inner
case6:
  br label %inner
case7:
  br label %inner
case8:
  br label %inner
case9:
  br label %inner
case10:
  br label %inner
case11:
  br label %inner
case12:
  br label %inner
case13:
  br label %inner
case14:
  br label %inner
case15:
  br label %inner
latch:
  %more = add i32 %sum, %state
  %next = add i32 %i, 1
  br label %outer
done:
  %second = getelementptr i32, ptr %out, i64 1
  store i32 %sum, ptr %second
  ret void
}
