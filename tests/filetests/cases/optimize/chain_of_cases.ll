; `else if`s on one value become a table.
; RUN: -mcpu=sm_80
; CHECK: $constants0
; LAUNCH: k<<<1, 5>>>(i32 [0 2 5 6 -1] -> [7 -5 -77777 1 1])
define ptx_kernel void @k(ptr %keys) {
test0:
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i32, ptr %keys, i32 %t
  %key = load i32, ptr %at
  %is0 = icmp eq i32 %key, 0
  br i1 %is0, label %done, label %test1
test1:
  %is1 = icmp eq i32 %key, 1
  br i1 %is1, label %done, label %test2
test2:
  %is2 = icmp eq i32 %key, 2
  br i1 %is2, label %done, label %test3
test3:
  %is3 = icmp eq i32 %key, 3
  br i1 %is3, label %done, label %test4
test4:
  %is4 = icmp eq i32 %key, 4
  br i1 %is4, label %done, label %test5
test5:
  %is5 = icmp eq i32 %key, 5
  br i1 %is5, label %done, label %test6
test6:
  br label %done
done:
  %value = phi i32 [ 7, %test0 ], [ 1000003, %test1 ], [ -5, %test2 ], [ 99991, %test3 ],
    [ 42424242, %test4 ], [ -77777, %test5 ], [ 1, %test6 ]
  store i32 %value, ptr %at
  ret void
}
