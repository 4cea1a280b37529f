; Counters that move together become one, and a test that the loop's own has made is not made again.
; RUN: -mcpu=sm_80
; CHECK: .entry zipped
; CHECK: setp.
; CHECK: setp.
; CHECK-NOT: setp.
; CHECK: .entry apart
; LAUNCH: zipped(i64 5, i64 [_] -> [45])
; LAUNCH: apart(i64 5, i64 [_] -> [70])
define ptx_kernel void @zipped(i64 %n, ptr %out) {
entry:
  %any = icmp sgt i64 %n, 0
  br i1 %any, label %head, label %done
head:
  %i = phi i64 [ 0, %entry ], [ %i.next, %body ]
  %j = phi i64 [ 0, %entry ], [ %j.next, %body ]
  %ahead = phi i64 [ 3, %entry ], [ %ahead.next, %body ]
  %sum = phi i64 [ 0, %entry ], [ %more, %body ]
  %inside = icmp slt i64 %j, %n
  br i1 %inside, label %body, label %done
body:
  %both = add i64 %i, %j
  %all = add i64 %both, %ahead
  %more = add i64 %sum, %all
  %i.next = add nsw i64 %i, 1
  %j.next = add nsw i64 %j, 1
  %ahead.next = add i64 %ahead, 1
  %again = icmp slt i64 %i.next, %n
  br i1 %again, label %head, label %done
done:
  %result = phi i64 [ -1, %entry ], [ -2, %head ], [ %more, %body ]
  store i64 %result, ptr %out
  ret void
}

; Another step, and a follower whose first value is out of line.
define ptx_kernel void @apart(i64 %n, ptr %out) {
entry:
  br label %body
body:
  %i = phi i64 [ 0, %entry ], [ %i.next, %body ]
  %twice = phi i64 [ 0, %entry ], [ %twice.next, %body ]
  %follower = phi i64 [ 40, %entry ], [ %i.next, %body ]
  %sum = phi i64 [ 0, %entry ], [ %more, %body ]
  %both = add i64 %twice, %follower
  %more = add i64 %sum, %both
  %i.next = add i64 %i, 1
  %twice.next = add i64 %twice, 2
  %again = icmp slt i64 %i.next, %n
  br i1 %again, label %body, label %done
done:
  store i64 %more, ptr %out
  ret void
}
