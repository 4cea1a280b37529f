; A counter that is tested against two bounds is tested against the lesser, unless what follows can tell which ended it.
; RUN: -mcpu=sm_80
; CHECK-LABEL: with_break
; CHECK: min.s32
; CHECK-LABEL: with_and
; CHECK: min.u32
; CHECK-LABEL: tells
; CHECK-NOT: min.
; LAUNCH: with_break(i32 2, i32 3, i32 [9 9 9 9] -> [2 1 9 9])
; LAUNCH: with_break(i32 3, i32 2, i32 [9 9 9 9] -> [2 1 9 9])
; LAUNCH: with_break(i32 -1, i32 3, i32 [9 9 9 9] -> [1 9 9 9])
; LAUNCH: with_break(i32 3, i32 -1, i32 [9 9 9 9] -> [0 9 9 9])
; LAUNCH: with_and(i32 -1, i32 3, i32 [9 9 9 9] -> [0 1 2 9])
; LAUNCH: tells(i32 2, i32 3, i32 [9 9 9 9] -> [1 1 9 9])
; LAUNCH: tells(i32 3, i32 2, i32 [9 9 9 9] -> [2 1 9 9])
define ptx_kernel void @with_break(i32 %m, i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %breaks = icmp sge i32 %i, %n
  br i1 %breaks, label %done, label %body
body:
  %address = getelementptr i32, ptr %p, i32 %i
  store i32 %i, ptr %address
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %m
  br i1 %again, label %loop, label %done
done:
  %count = phi i32 [ %i, %loop ], [ %next, %body ]
  store i32 %count, ptr %p
  ret void
}

define ptx_kernel void @with_and(i32 %m, i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr i32, ptr %p, i32 %i
  store i32 %i, ptr %address
  %next = add nuw i32 %i, 1
  %below_m = icmp ult i32 %next, %m
  %below_n = icmp ult i32 %next, %n
  %again = and i1 %below_m, %below_n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define ptx_kernel void @tells(i32 %m, i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %breaks = icmp sge i32 %i, %n
  br i1 %breaks, label %done, label %body
body:
  %address = getelementptr i32, ptr %p, i32 %i
  store i32 %i, ptr %address
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %m
  br i1 %again, label %loop, label %done
done:
  store i32 %i, ptr %p
  ret void
}
