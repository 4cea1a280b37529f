; The last stores of all ways to a block become one there.
; RUN: -mcpu=sm_80
; CHECK: st.global
; CHECK-NOT: st.global
; LAUNCH: cases(i32 0, i32 12, i32 [0] -> [4])
; LAUNCH: cases(i32 1, i32 12, i32 [0] -> [144])
; LAUNCH: cases(i32 7, i32 12, i32 [0] -> [5])
define ptx_kernel void @cases(i32 %which, i32 %x, ptr %out) {
entry:
  switch i32 %which, label %other [ i32 0, label %zero
                                    i32 1, label %one ]
zero:
  %third = sdiv i32 %x, 3
  store i32 %third, ptr %out
  br label %done
one:
  %square = mul i32 %x, %x
  store i32 %square, ptr %out
  br label %done
other:
  %rest = srem i32 %x, %which
  store i32 %rest, ptr %out
  br label %done
done:
  ret void
}
