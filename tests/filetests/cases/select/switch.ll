; Dense and sparse cases, negative ones too, reach their blocks with or without jump tables.
; cpu: sm_50 sm_80
; LAUNCH: classify<<<1, 12>>>(i32 [-2147483648 -2 -1 0 1 2 3 4 5 6 1000 2147483647] -> [9 0 1 2 3 1 0 2 3 0 9 0])
define ptx_kernel void @classify(ptr %data) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %slot = getelementptr i32, ptr %data, i32 %thread
  %key = load i32, ptr %slot
  switch i32 %key, label %done [
    i32 -1, label %one   i32 0, label %two   i32 1, label %three
    i32 2, label %one    i32 4, label %two   i32 5, label %three
    i32 1000, label %far   i32 -2147483648, label %far
  ]
one:
  br label %done
two:
  br label %done
three:
  br label %done
far:
  br label %done
done:
  %class = phi i32 [ 0, %entry ], [ 1, %one ], [ 2, %two ], [ 3, %three ], [ 9, %far ]
  store i32 %class, ptr %slot
  ret void
}
