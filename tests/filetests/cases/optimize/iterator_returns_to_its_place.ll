; A place that each trip takes all the way round is the same at the start of each. One that goes part of the way is not.
; RUN: -mcpu=sm_80
; CHECK-LABEL: whole_way
; CHECK-NOT: selp
; CHECK-LABEL: part_of_the_way
; LAUNCH: whole_way(i32 3, i32 [9 9 9] -> [0 0 0])
; LAUNCH: part_of_the_way(i32 4, i32 [9 9 9 9] -> [0 2 1 0])
; LAUNCH: widened(i32 7, i64 [9 9] -> [2 0])
define internal i32 @step(i32 %place, i32 %count) {
  %next = add i32 %place, 1
  %is_inside = icmp slt i32 %next, %count
  %wrapped = select i1 %is_inside, i32 %next, i32 0
  ret i32 %wrapped
}

define internal void @walk(i32 %n, ptr %p, i32 %count) alwaysinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %place = phi i32 [ 0, %entry ], [ %second, %loop ]
  %address = getelementptr i32, ptr %p, i32 %i
  store i32 %place, ptr %address
  %first = call i32 @step(i32 %place, i32 %count)
  %second = call i32 @step(i32 %first, i32 %count)
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define ptx_kernel void @whole_way(i32 %n, ptr %p) {
  call void @walk(i32 %n, ptr %p, i32 2)
  ret void
}

define ptx_kernel void @part_of_the_way(i32 %n, ptr %p) {
  call void @walk(i32 %n, ptr %p, i32 3)
  ret void
}

define ptx_kernel void @widened(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %place = phi i32 [ 0, %entry ], [ %turned, %loop ]
  %wide = sext i32 %place to i128
  store volatile i128 %wide, ptr %p, align 8
  %moved = add i32 %place, 1
  %turned = and i32 %moved, 3
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
