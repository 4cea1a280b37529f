; However a counter is written, its addresses become a pointer that steps.
; RUN: -mcpu=sm_80
; CHECK: .entry byte
; CHECK-NOT: {{mul.wide|add.s16}}
; CHECK: .entry unsigned_to_size
; CHECK-NOT: mul.wide
; CHECK: .entry after_decrement
; CHECK: mul.wide
; CHECK-NOT: mul.wide
; CHECK: .entry byte_that_wraps
; LAUNCH: byte(i32 6, i32 [0 0 0 0 0 0 9] -> [0 1 2 3 4 5 9])
define ptx_kernel void @byte(i32 %n, ptr %p) {
entry:
  br label %test
test:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %wide = zext i8 %i to i32
  %again = icmp slt i32 %wide, %n
  br i1 %again, label %body, label %done
body:
  %address = getelementptr inbounds i32, ptr %p, i32 %wide
  store i32 %wide, ptr %address
  %next = add i8 %i, 1
  br label %test
done:
  ret void
}

; LAUNCH: unsigned_to_size(i64 5, i32 [0 0 0 0 0 9] -> [0 1 2 3 4 9])
; LAUNCH: unsigned_to_size(i64 0, i32 [9])
define ptx_kernel void @unsigned_to_size(i64 %n, ptr %p) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %wide = zext i32 %i to i64
  %is_over = icmp uge i64 %wide, %n
  br i1 %is_over, label %done, label %body
body:
  %address = getelementptr inbounds i32, ptr %p, i64 %wide
  store i32 %i, ptr %address
  %next = add i32 %i, 1
  br label %test
done:
  ret void
}

; LAUNCH: after_decrement(i32 5, i32 [7 7 7 7 7 9] -> [0 1 2 3 4 9])
; LAUNCH: after_decrement(i32 0, i32 [9])
define ptx_kernel void @after_decrement(i32 %n, ptr %p) {
entry:
  br label %test
test:
  %before = phi i32 [ %n, %entry ], [ %i, %body ]
  %i = add i32 %before, -1
  %again = icmp ne i32 %before, 0
  br i1 %again, label %body, label %done
body:
  %wide = zext i32 %i to i64
  %address = getelementptr inbounds i32, ptr %p, i64 %wide
  store i32 %i, ptr %address
  br label %test
done:
  ret void
}

; With another way out, a counter may wrap in a loop that ends.
; LAUNCH: byte_that_wraps(i32 1000, i32 300, i32 [_] -> [43])
define ptx_kernel void @byte_that_wraps(i32 %n, i32 %most, ptr %out) {
entry:
  br label %body
body:
  %i = phi i8 [ 0, %entry ], [ %next, %step ]
  %trips = phi i32 [ 1, %entry ], [ %more, %step ]
  %current = zext i8 %i to i32
  store i32 %current, ptr %out
  %is_enough = icmp eq i32 %trips, %most
  br i1 %is_enough, label %done, label %step
step:
  %more = add i32 %trips, 1
  %next = add i8 %i, 1
  %wide = zext i8 %next to i32
  %again = icmp slt i32 %wide, %n
  br i1 %again, label %body, label %done
done:
  ret void
}

; By threes it wraps to values that it has not had: 253, 0, 3, and on to 255.
; LAUNCH: by_threes(i32 255, i32 [0] -> [170])
define ptx_kernel void @by_threes(i32 %n, ptr %out) {
entry:
  br label %body
body:
  %i = phi i8 [ 1, %entry ], [ %next, %body ]
  %trips = load i32, ptr %out
  %more = add i32 %trips, 1
  store i32 %more, ptr %out
  %next = add i8 %i, 3
  %wide = zext i8 %next to i32
  %again = icmp slt i32 %wide, %n
  br i1 %again, label %body, label %done
done:
  ret void
}
