; A block that only merges for the next is passed by, which shows that both tests lead to one place.
; RUN: -mcpu=sm_80 -O2
; CHECK: and.pred
; CHECK: and.pred
; LAUNCH: read(i32 1, i32 1, i32 1, i32 [5] -> [6])
; LAUNCH: read(i32 1, i32 1, i32 0, i32 [5] -> [1])
; LAUNCH: read(i32 0, i32 1, i32 1, i32 [5] -> [1])
define ptx_kernel void @read(i32 %x, i32 %y, i32 %z, ptr %p) {
entry:
  %has_x = icmp sgt i32 %x, 0
  br i1 %has_x, label %second, label %outer
second:
  %has_y = icmp sgt i32 %y, 0
  br i1 %has_y, label %third, label %inner
third:
  %has_z = icmp sgt i32 %z, 0
  br i1 %has_z, label %load, label %inner
load:
  %loaded = load i32, ptr %p
  br label %inner
inner:
  %merged = phi i32 [ 0, %second ], [ 0, %third ], [ %loaded, %load ]
  br label %outer
outer:
  %value = phi i32 [ 0, %entry ], [ %merged, %inner ]
  %next = add i32 %value, 1
  store i32 %next, ptr %p
  ret void
}
