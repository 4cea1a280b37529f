; Ways out that not every trip passes meet too, and flags tell them apart.
; RUN: -mcpu=sm_80
; CHECK: mov.pred
; LAUNCH: classify(i32 4, i32 [3 4 5 9], i32 [_] -> [14])
; LAUNCH: classify(i32 4, i32 [3 0 5 9], i32 [_] -> [101])
; LAUNCH: classify(i32 3, i32 [3 4 7 5], i32 [_] -> [-7])
define ptx_kernel void @classify(i32 %n, ptr %a, ptr %out) {
entry:
  br label %search
search:
  %i = phi i32 [ 0, %entry ], [ %next, %miss ]
  %p = getelementptr i32, ptr %a, i32 %i
  %x = load i32, ptr %p
  %is_odd = trunc i32 %x to i1
  br i1 %is_odd, label %odd, label %even
odd:
  %y = load volatile i32, ptr %p
  %hits = icmp eq i32 %y, 5
  br i1 %hits, label %found, label %miss
even:
  %is_zero = icmp eq i32 %x, 0
  br i1 %is_zero, label %zero, label %miss
miss:
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %search, label %none
found:
  br label %rest
rest:
  %j = phi i32 [ %i, %found ], [ %later, %rest ]
  %sum = phi i32 [ 0, %found ], [ %more, %rest ]
  %q = getelementptr i32, ptr %a, i32 %j
  %z = load i32, ptr %q
  %more = add i32 %sum, %z
  %later = add nsw i32 %j, 1
  %goes_on = icmp slt i32 %later, %n
  br i1 %goes_on, label %rest, label %done
zero:
  %code = add i32 %i, 100
  br label %done
none:
  %negative = sub i32 0, %x
  br label %done
done:
  %result = phi i32 [ %more, %rest ], [ %code, %zero ], [ %negative, %none ]
  store i32 %result, ptr %out
  ret void
}
