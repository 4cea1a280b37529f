; The phis of a block are one parallel copy: two that exchange their values need a temporary.
; LAUNCH: swap(i32 1, i32 [10 20] -> [10 20])
; LAUNCH: swap(i32 4, i32 [10 20] -> [20 10])
define ptx_kernel void @swap(i32 %rounds, ptr %pair) {
entry:
  %second = getelementptr i32, ptr %pair, i64 1
  %a0 = load i32, ptr %pair
  %b0 = load i32, ptr %second
  br label %loop
loop:
  %a = phi i32 [ %a0, %entry ], [ %b, %loop ]
  %b = phi i32 [ %b0, %entry ], [ %a, %loop ]
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp ult i32 %i, %rounds
  br i1 %more, label %loop, label %done
done:
  store i32 %a, ptr %pair
  store i32 %b, ptr %second
  ret void
}
