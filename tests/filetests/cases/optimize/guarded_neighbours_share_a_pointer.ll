; In a loop that came unrolled, accesses under different conditions step with one pointer.
; RUN: -mcpu=sm_80
; CHECK: st.global.b32 {{\[}}[[P:%rd[0-9]+]]],
; CHECK: st.global.b32 {{\[}}[[P]]+4],
; LAUNCH: pairs(i32 4, i32 1, i32 9, i32 [9 9 9 9 9] -> [9 0 9 9 2])
define ptx_kernel void @pairs(i32 %n, i32 %base, i32 %mask, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %bits = lshr i32 %mask, %i
  %has_first = trunc i32 %bits to i1
  br i1 %has_first, label %first, label %middle
first:
  %a = add nsw i32 %i, %base
  %pa = getelementptr inbounds i32, ptr %p, i32 %a
  store i32 %i, ptr %pa
  br label %middle
middle:
  %bit = and i32 %bits, 2
  %has_second = icmp ne i32 %bit, 0
  br i1 %has_second, label %second, label %latch
second:
  %odd = or disjoint i32 %i, 1
  %b = add nsw i32 %odd, %base
  %pb = getelementptr inbounds i32, ptr %p, i32 %b
  store i32 %i, ptr %pb
  br label %latch
latch:
  %next = add nsw i32 %i, 2
  %again = icmp ne i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
