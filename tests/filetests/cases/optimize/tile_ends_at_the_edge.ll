; `for (i = 0; i < width && first + i < end; i++)` gets one bound, so ptxas can unroll it. A constant one is unrolled
; whole although its branch has a second test, which frees the array.
; RUN: -mcpu=sm_80
; CHECK-LABEL: tile
; CHECK: min.u32
; CHECK-LABEL: few
; CHECK-NOT: local
; LAUNCH: tile(i32 3, i32 5, i32 9, i32 [9 9 9 9] -> [5 6 7 9])
; LAUNCH: tile(i32 3, i32 5, i32 7, i32 [9 9 9 9] -> [5 6 9 9])
; LAUNCH: tile(i32 3, i32 5, i32 5, i32 [9 9 9 9] -> [9 9 9 9])
; LAUNCH: tile(i32 -1, i32 5, i32 9, i32 [9 9 9 9] -> [5 9 9 9])
; LAUNCH: tile(i32 2, i32 -2147483648, i32 2147483647, i32 [9 9 9 9] -> [-2147483648 -2147483647 9 9])
; LAUNCH: few(i32 100, i32 [0] -> [63])
; LAUNCH: few(i32 4, i32 [0] -> [0])
define ptx_kernel void @tile(i32 %width, i32 %first, i32 %end, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %place = add nsw i32 %first, %i
  %is_inside = icmp slt i32 %place, %end
  br i1 %is_inside, label %body, label %done
body:
  %address = getelementptr i32, ptr %p, i32 %i
  store i32 %place, ptr %address
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %width
  br i1 %again, label %loop, label %done
done:
  ret void
}

define ptx_kernel void @few(i32 %limit, ptr %p) {
entry:
  %sums = alloca [24 x i32]
  store [24 x i32] zeroinitializer, ptr %sums
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = add i32 %sum, 3
  %address = getelementptr i32, ptr %sums, i32 %i
  store i32 %more, ptr %address
  %next = add nsw i32 %i, 1
  %has_trips = icmp slt i32 %next, 24
  %has_room = icmp slt i32 %more, %limit
  %again = and i1 %has_trips, %has_room
  br i1 %again, label %loop, label %done
done:
  %late = getelementptr i32, ptr %sums, i32 20
  %result = load i32, ptr %late
  store i32 %result, ptr %p
  ret void
}

; The second test is of a number that goes down.
; CHECK-LABEL: back
; CHECK: min.u32
; LAUNCH: back(i32 3, i32 5, i32 [9 9 9 9] -> [5 4 3 9])
; LAUNCH: back(i32 3, i32 1, i32 [9 9 9 9] -> [1 0 9 9])
; LAUNCH: back(i32 3, i32 -1, i32 [9 9 9 9] -> [9 9 9 9])
define ptx_kernel void @back(i32 %width, i32 %last, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %place = sub nsw i32 %last, %i
  %is_inside = icmp sge i32 %place, 0
  br i1 %is_inside, label %body, label %done
body:
  %address = getelementptr i32, ptr %p, i32 %i
  store i32 %place, ptr %address
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %width
  br i1 %again, label %loop, label %done
done:
  ret void
}

; The sum that rotation leaves as a phi is a sum again.
; CHECK-LABEL: follows
; CHECK: min.u32
; LAUNCH: follows(i32 3, i32 5, i32 7, i32 [9 9 9 9] -> [5 6 9 9])
; LAUNCH: follows(i32 3, i32 5, i32 99, i32 [9 9 9 9] -> [5 6 7 9])
define ptx_kernel void @follows(i32 %width, i32 %first, i32 %end, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %place = phi i32 [ %first, %entry ], [ %next_place, %body ]
  %is_inside = icmp slt i32 %place, %end
  br i1 %is_inside, label %body, label %done
body:
  %address = getelementptr i32, ptr %p, i32 %i
  store i32 %place, ptr %address
  %next = add nsw i32 %i, 1
  %next_place = add nsw i32 %first, %next
  %again = icmp slt i32 %next, %width
  br i1 %again, label %loop, label %done
done:
  ret void
}

; The edge is farther away than the counter can count.
; CHECK-LABEL: far
; CHECK: min.u64
; LAUNCH: far(i32 3, i64 5, i64 4294967302, i32 [9 9 9 9] -> [0 1 2 9])
; LAUNCH: far(i32 3, i64 5, i64 7, i32 [9 9 9 9] -> [0 1 9 9])
define ptx_kernel void @far(i32 %width, i64 %first, i64 %end, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %place = phi i64 [ %first, %entry ], [ %next_place, %body ]
  %is_inside = icmp ult i64 %place, %end
  br i1 %is_inside, label %body, label %done
body:
  %address = getelementptr i32, ptr %p, i32 %i
  store i32 %i, ptr %address
  %next = add nsw i32 %i, 1
  %next_place = add i64 %place, 1
  %again = icmp slt i32 %next, %width
  br i1 %again, label %loop, label %done
done:
  ret void
}
