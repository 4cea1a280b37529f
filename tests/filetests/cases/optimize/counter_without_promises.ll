; A counter with no `nsw`, as MLIR writes it, is still natural if its test stops it in time. One that steps past may wrap.
; RUN: -mcpu=sm_80
; CHECK: .entry stops
; CHECK-NOT: 777
; CHECK: .entry wraps
; LAUNCH: stops(i8 127, i32 [_] -> [127])
; LAUNCH: wraps(i8 127, i32 [_] -> [777])
; LAUNCH: wraps(i8 126, i32 [_] -> [63])
define ptx_kernel void @stops(i8 %bound, ptr %out) {
entry:
  br label %loop
loop:
  %index = phi i8 [ 0, %entry ], [ %next, %body ]
  %trips = phi i32 [ 1, %entry ], [ %more, %body ]
  %is_negative = icmp slt i8 %index, 0
  br i1 %is_negative, label %wrapped, label %body
body:
  store volatile i32 %trips, ptr %out
  %more = add i32 %trips, 1
  %next = add i8 %index, 1
  %goes_on = icmp slt i8 %next, %bound
  br i1 %goes_on, label %loop, label %done
wrapped:
  store i32 777, ptr %out
  br label %done
done:
  ret void
}

define ptx_kernel void @wraps(i8 %bound, ptr %out) {
entry:
  br label %loop
loop:
  %index = phi i8 [ 0, %entry ], [ %next, %body ]
  %trips = phi i32 [ 1, %entry ], [ %more, %body ]
  %is_negative = icmp slt i8 %index, 0
  br i1 %is_negative, label %wrapped, label %body
body:
  store volatile i32 %trips, ptr %out
  %more = add i32 %trips, 1
  %next = add i8 %index, 2
  %goes_on = icmp slt i8 %next, %bound
  br i1 %goes_on, label %loop, label %done
wrapped:
  store i32 777, ptr %out
  br label %done
done:
  ret void
}
