; What both arms load or store is done once. A load after the join, and a store that is repeated there, go.
; RUN: -mcpu=sm_80
; CHECK: .entry both
; CHECK: ld.global
; CHECK-NOT: ld.global
; CHECK: st.global
; CHECK-NOT: st.global
; CHECK: .entry one
; CHECK-NOT: ld.global
; CHECK: st.global
; CHECK-NOT: st.global
; CHECK: .entry clobbered
; LAUNCH: both(i32 0, i32 [6] -> [36])
; LAUNCH: both(i32 2, i32 [6] -> [3])
; LAUNCH: one(i32 0, i32 [6] -> [6])
; LAUNCH: one(i32 2, i32 [6] -> [3])
; LAUNCH: clobbered(i32 0, i32 [6 0] -> [9 0], i32 [_] -> [9])
; LAUNCH: clobbered(i32 1, i32 [6 0] -> [1 9], i32 [_] -> [1])
define ptx_kernel void @both(i32 %x, ptr %p) {
entry:
  %is_zero = icmp eq i32 %x, 0
  br i1 %is_zero, label %yes, label %no
yes:
  %a = load i32, ptr %p
  %square = mul i32 %a, %a
  store i32 %square, ptr %p
  br label %join
no:
  %b = load i32, ptr %p
  %part = udiv i32 %b, %x
  store i32 %part, ptr %p
  br label %join
join:
  ret void
}

define ptx_kernel void @one(i32 %x, ptr %p) {
entry:
  store i32 %x, ptr %p
  %is_zero = icmp eq i32 %x, 0
  br i1 %is_zero, label %yes, label %join
yes:
  store i32 5, ptr %p
  br label %join
join:
  %now = load i32, ptr %p
  %more = add i32 %now, 1
  store i32 %more, ptr %p
  ret void
}

define ptx_kernel void @clobbered(i32 %x, ptr %p, ptr %out) {
entry:
  store i32 %x, ptr %p
  %is_small = icmp ult i32 %x, 2
  br i1 %is_small, label %yes, label %join
yes:
  %q = getelementptr i32, ptr %p, i32 %x
  store i32 9, ptr %q
  br label %join
join:
  %now = load i32, ptr %p
  store i32 %now, ptr %out
  ret void
}
