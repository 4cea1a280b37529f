; An index that goes down beside the count of trips, or behind a test against zero, is never negative.
; RUN: -mcpu=sm_80
; CHECK-NOT: setp.lt.s64
; LAUNCH: reversed(i64 3, i32 [1 2 4], i32 [_] -> [421])
; LAUNCH: reversed(i64 -3, i32 [1 2 4], i32 [_] -> [0])
; LAUNCH: backwards(i32 2, i32 [1 2 4], i32 [_] -> [421])
define ptx_kernel void @reversed(i64 %n, ptr %in, ptr %out) {
entry:
  %last = add nsw i64 %n, -1
  %trips = call i64 @llvm.smax.i64(i64 %n, i64 0)
  %any = icmp sgt i64 %trips, 0
  br i1 %any, label %body, label %done
body:
  %i = phi i64 [ %last, %entry ], [ %next, %body ]
  %left = phi i64 [ %trips, %entry ], [ %fewer, %body ]
  %digits = phi i32 [ 0, %entry ], [ %more, %body ]
  %more = call i32 @append(i32 %digits, ptr %in, i64 %i)
  %next = add i64 %i, -1
  %fewer = add nsw i64 %left, -1
  %again = icmp sgt i64 %fewer, 0
  br i1 %again, label %body, label %done
done:
  %result = phi i32 [ 0, %entry ], [ %more, %body ]
  store i32 %result, ptr %out
  ret void
}

define ptx_kernel void @backwards(i32 %last, ptr %in, ptr %out) {
entry:
  %first = zext i32 %last to i64
  br label %body
body:
  %i = phi i64 [ %first, %entry ], [ %next, %step ]
  %digits = phi i32 [ 0, %entry ], [ %more, %step ]
  %more = call i32 @append(i32 %digits, ptr %in, i64 %i)
  %next = add i64 %i, -1
  %has_more = icmp sgt i64 %i, 0
  br i1 %has_more, label %step, label %done
step:
  %is_short = icmp ult i32 %more, 1000
  br i1 %is_short, label %body, label %done
done:
  store i32 %more, ptr %out
  ret void
}

; A negative index counts from the end.
define internal i32 @append(i32 %digits, ptr %in, i64 %i) alwaysinline {
  %is_negative = icmp slt i64 %i, 0
  %wrapped = add i64 %i, 3
  %index = select i1 %is_negative, i64 %wrapped, i64 %i
  %place = getelementptr i32, ptr %in, i64 %index
  %digit = load i32, ptr %place
  %shifted = mul i32 %digits, 10
  %more = add i32 %shifted, %digit
  ret i32 %more
}
