; With `noalias`, a load of one address leaves the loop, and so does a store. Without it, both stay.
; RUN: -mcpu=sm_80
; CHECK: .entry apart
; CHECK: ld.global
; CHECK: ld.global
; CHECK: $L{{[0-9]+}}:
; CHECK-NOT: {{(ld|st)\.global}}
; CHECK: bra
; CHECK: st.global
; CHECK: .entry together
; LAUNCH: apart(i32 5, i32 [3], i32 [1] -> [364])
; LAUNCH: together(i32 3, i32 0, i32 [2] -> [677])
define ptx_kernel void @apart(i32 %n, ptr noalias %factor, ptr noalias %sum) {
  call void @steps(i32 %n, ptr %factor, ptr %sum)
  ret void
}

define ptx_kernel void @together(i32 %n, i32 %offset, ptr %sum) {
  %factor = getelementptr i32, ptr %sum, i32 %offset
  call void @steps(i32 %n, ptr %factor, ptr %sum)
  ret void
}

define internal void @steps(i32 %n, ptr %factor, ptr %sum) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = load i32, ptr %factor
  %b = load i32, ptr %sum
  %product = mul i32 %a, %b
  %new = add i32 %product, 1
  store i32 %new, ptr %sum
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
