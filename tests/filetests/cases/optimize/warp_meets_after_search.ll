; Both ways out of a search lead to one block, so that the warp runs the loop after a hit once.
; RUN: -mcpu=sm_80
; CHECK: setp.eq.b32 [[HIT:%p[0-9]+]],
; CHECK: [[HIT]] bra
; CHECK: [[HIT]] bra
; LAUNCH: sum_from(i32 4, i32 5, i32 [3 5 7 9], i32 [_] -> [21])
; LAUNCH: sum_from(i32 4, i32 6, i32 [3 5 7 9], i32 [_] -> [-9])
define ptx_kernel void @sum_from(i32 %n, i32 %key, ptr %a, ptr %out) {
entry:
  br label %search
search:
  %i = phi i32 [ 0, %entry ], [ %next, %miss ]
  %p = getelementptr i32, ptr %a, i32 %i
  %x = load i32, ptr %p
  %hits = icmp eq i32 %x, %key
  br i1 %hits, label %found, label %miss
miss:
  %negative = sub i32 0, %x
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %search, label %done
found:
  br label %rest
rest:
  %j = phi i32 [ %i, %found ], [ %later, %rest ]
  %sum = phi i32 [ 0, %found ], [ %more, %rest ]
  %q = getelementptr i32, ptr %a, i32 %j
  %y = load i32, ptr %q
  %more = add i32 %sum, %y
  %later = add nsw i32 %j, 1
  %goes_on = icmp slt i32 %later, %n
  br i1 %goes_on, label %rest, label %done
done:
  %result = phi i32 [ %negative, %miss ], [ %more, %rest ]
  store i32 %result, ptr %out
  ret void
}
