; `while i + 1 < n`, `i.saturating_sub(1)` and the next index in a ring all stay within a row of `(t + 1) * n - t * n`.
; RUN: -mcpu=sm_80
; CHECK-NOT: trap
; LAUNCH: lagging(i64 3, i64 [9 9 9] -> [1 2 9])
; LAUNCH: beside(i64 5, i64 3, i64 [9 9 9] -> [2 2 1])
define internal void @put(ptr %p, i64 %length, i64 %index, i64 %value) alwaysinline {
  %is_inside = icmp ult i64 %index, %length
  br i1 %is_inside, label %store, label %panic
store:
  %address = getelementptr inbounds i64, ptr %p, i64 %index
  store i64 %value, ptr %address
  ret void
panic:
  call void @llvm.trap()
  unreachable
}

define ptx_kernel void @lagging(i64 %n, ptr %p) {
entry:
  %has_pair = icmp ugt i64 %n, 1
  br i1 %has_pair, label %loop, label %done
loop:
  %i = phi i64 [ 0, %entry ], [ %j, %loop ]
  %j = phi i64 [ 1, %entry ], [ %next, %loop ]
  call void @put(ptr %p, i64 %n, i64 %i, i64 %j)
  %next = add nuw i64 %j, 1
  %again = icmp ult i64 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

define ptx_kernel void @beside(i64 %t, i64 %n, ptr %p) {
entry:
  %start = mul i64 %t, %n
  %u = add i64 %t, 1
  %end = mul i64 %u, %n
  %length = sub i64 %end, %start
  br label %test
test:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %goes_on = icmp ult i64 %i, %n
  br i1 %goes_on, label %body, label %done
body:
  %next = add nuw i64 %i, 1
  %is_last = icmp eq i64 %next, %n
  %after = select i1 %is_last, i64 0, i64 %next
  call void @put(ptr %p, i64 %length, i64 %after, i64 %i)
  %before = call i64 @llvm.usub.sat.i64(i64 %i, i64 1)
  call void @put(ptr %p, i64 %length, i64 %before, i64 %i)
  br label %test
done:
  ret void
}
