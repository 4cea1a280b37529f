; A switch among many constants is a load, also once it is inlined, and a constant key needs no table.
; RUN: -mcpu=sm_80
; CHECK: $constants0_{{[0-9]+}}[44]
; CHECK-NOT: $constants1
; CHECK: .entry varying
; CHECK-NOT: $constants1
; CHECK-NOT: bra
; CHECK: .entry fixed
; CHECK-NOT: $constants
; LAUNCH: varying<<<1, 6>>>(i32 [-3 -2 2 7 8 -2147483648] -> [-8000002 -8999993 27000103 343001051 10 10])
; LAUNCH: fixed(i32 [_] -> [27000098])
define internal i32 @choose(i32 %key) {
entry:
  switch i32 %key, label %done [
    i32 -2, label %case0
    i32 -1, label %case1
    i32 0, label %case2
    i32 1, label %case3
    i32 3, label %case4
    i32 4, label %case5
    i32 5, label %case6
    i32 6, label %case7
    i32 7, label %case8
  ]
case0:
  br label %done
case1:
  br label %done
case2:
  br label %done
case3:
  br label %done
case4:
  br label %done
case5:
  br label %done
case6:
  br label %done
case7:
  br label %done
case8:
  br label %done
done:
  %value = phi i32 [ 5, %entry ], [ -8000007, %case0 ], [ -999986, %case1 ], [ 17, %case2 ], [ 1000020, %case3 ]
   , [ 27000098, %case4 ], [ 64000209, %case5 ], [ 125000392, %case6 ], [ 216000665, %case7 ], [ 343001046, %case8 ]
  ret i32 %value
}
define ptx_kernel void @varying(ptr %keys) {
  %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %at = getelementptr i32, ptr %keys, i32 %t
  %key = load i32, ptr %at
  %after = add i32 %key, 1
  %a = call i32 @choose(i32 %key)
  %b = call i32 @choose(i32 %after)
  %sum = add i32 %a, %b
  store i32 %sum, ptr %at
  ret void
}
define ptx_kernel void @fixed(ptr %out) {
  %value = call i32 @choose(i32 3)
  store i32 %value, ptr %out
  ret void
}
