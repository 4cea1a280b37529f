; A store and one that may follow it become one, unless the arm can read the first.
; RUN: -mcpu=sm_80
; CHECK: .entry clipped
; CHECK: st.global
; CHECK-NOT: st.global
; CHECK: .entry reading
; LAUNCH: clipped(i32 3, i32 [0] -> [3])
; LAUNCH: clipped(i32 12, i32 [0] -> [9])
define ptx_kernel void @clipped(i32 %x, ptr %p) {
entry:
  store i32 %x, ptr %p
  %is_over = icmp sgt i32 %x, 9
  br i1 %is_over, label %clip, label %done
clip:
  store i32 9, ptr %p
  br label %done
done:
  ret void
}

; LAUNCH: reading(i32 12, i64 0, i32 [0] -> [13])
define ptx_kernel void @reading(i32 %x, i64 %index, ptr %p) {
entry:
  %q = getelementptr i32, ptr %p, i64 %index
  store i32 %x, ptr %p
  %is_over = icmp sgt i32 %x, 9
  br i1 %is_over, label %step, label %done
step:
  %old = load i32, ptr %q
  %new = add i32 %old, 1
  store i32 %new, ptr %p
  br label %done
done:
  ret void
}
