; A short loop over a stack array is unrolled, and the array becomes registers. `-O1` leaves it.
; RUN(FULL): -mcpu=sm_80
; RUN(QUICK): -mcpu=sm_80 -O1
; FULL-NOT: {{\.local|bra}}
; QUICK: .local
; LAUNCH: k(i32 5, i32 [_] -> [25])
define ptx_kernel void @k(i32 %x, ptr %out) {
entry:
  %array = alloca [6 x i32]
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, 6
  br i1 %more, label %body, label %done
body:
  %at = getelementptr [6 x i32], ptr %array, i32 0, i32 %i
  %value = mul i32 %i, %x
  store i32 %value, ptr %at
  %next = add nsw i32 %i, 1
  br label %test
done:
  %last = getelementptr [6 x i32], ptr %array, i32 0, i32 5
  %result = load i32, ptr %last
  store i32 %result, ptr %out
  ret void
}
