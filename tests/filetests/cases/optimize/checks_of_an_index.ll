; An index that a chain of known steps keeps below the length is not checked. One that may have wrapped is.
; RUN: -mcpu=sm_80
; CHECK: .entry proved
; CHECK-NOT: 777
; CHECK: .entry starts_at_zero
; LAUNCH: proved(i64 3, i64 5, i64 [_] -> [14])
; LAUNCH: starts_at_zero(i64 0, i64 5, i64 [_] -> [777])
; LAUNCH: starts_at_zero(i64 2, i64 5, i64 [_] -> [0])
define ptx_kernel void @proved(i64 %start, i64 %length, ptr %out) {
entry:
  %is_inside = icmp ult i64 %start, %length
  br i1 %is_inside, label %test, label %done
test:
  %has_trips = icmp ne i64 %start, 0
  br i1 %has_trips, label %loop, label %done
loop:
  %index = phi i64 [ %start, %test ], [ %lower, %body ]
  %sum = phi i64 [ 0, %test ], [ %larger, %body ]
  %lower = add i64 %index, -1
  %fits = icmp ult i64 %lower, %length
  br i1 %fits, label %others, label %fail
others:
  %last = add i64 %length, -1
  %mirrored = sub i64 %last, %start
  %wrapped = urem i64 %sum, %length
  %mirror_fits = icmp ult i64 %mirrored, %length
  %rest_fits = icmp ult i64 %wrapped, %length
  %both = and i1 %mirror_fits, %rest_fits
  br i1 %both, label %body, label %fail
body:
  %part = add i64 %index, %mirrored
  %step = add i64 %part, %wrapped
  %larger = add i64 %sum, %step
  %goes_on = icmp ne i64 %lower, 0
  br i1 %goes_on, label %loop, label %done
fail:
  store volatile i64 777, ptr %out
  ret void
done:
  %total = phi i64 [ 0, %entry ], [ 0, %test ], [ %larger, %body ]
  store i64 %total, ptr %out
  ret void
}

define ptx_kernel void @starts_at_zero(i64 %start, i64 %length, ptr %out) {
entry:
  %is_inside = icmp ult i64 %start, %length
  br i1 %is_inside, label %loop, label %done
loop:
  %index = phi i64 [ %start, %entry ], [ %lower, %body ]
  %lower = add i64 %index, -1
  %fits = icmp ult i64 %lower, %length
  br i1 %fits, label %body, label %fail
body:
  %goes_on = icmp ne i64 %lower, 0
  br i1 %goes_on, label %loop, label %done
fail:
  store i64 777, ptr %out
  ret void
done:
  store i64 0, ptr %out
  ret void
}
