; Julia's `for i in 1:n` tests `i != n` before the step, and checks `i - 1` against `max(n, 0)` as unsigned numbers.
; RUN: -mcpu=sm_80
; CHECK-LABEL: within
; CHECK-NOT: trap
; CHECK-LABEL: beyond
; CHECK: trap
; LAUNCH: within(i32 [1 2 4 8] -> [7 2 4 8], i64 3)
; LAUNCH: within(i32 [1] -> [0], i64 -1)
; LAUNCH: beyond(i32 [1] -> [0], i64 0)
define ptx_kernel void @within(ptr %p, i64 %n) {
entry:
  %last = call i64 @llvm.smax.i64(i64 %n, i64 0)
  %any = icmp sgt i64 %n, 0
  br i1 %any, label %check, label %done
check:
  %i = phi i64 [ 1, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %more, %body ]
  %index = add i64 %i, -1
  %inside = icmp ult i64 %index, %last
  br i1 %inside, label %body, label %fail
body:
  %at = getelementptr i32, ptr %p, i64 %index
  %x = load i32, ptr %at
  %more = add i32 %sum, %x
  %again = icmp ne i64 %i, %last
  %next = add i64 %i, 1
  br i1 %again, label %check, label %done
fail:
  call void @llvm.trap()
  unreachable
done:
  %total = phi i32 [ 0, %entry ], [ %more, %body ]
  store i32 %total, ptr %p
  ret void
}
define ptx_kernel void @beyond(ptr %p, i64 %n) {
entry:
  %last = call i64 @llvm.smax.i64(i64 %n, i64 0)
  %any = icmp sgt i64 %n, 0
  br i1 %any, label %check, label %done
check:
  %i = phi i64 [ 1, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %more, %body ]
  %index = add i64 %i, 0
  %inside = icmp ult i64 %index, %last
  br i1 %inside, label %body, label %fail
body:
  %at = getelementptr i32, ptr %p, i64 %index
  %x = load i32, ptr %at
  %more = add i32 %sum, %x
  %again = icmp ne i64 %i, %last
  %next = add i64 %i, 1
  br i1 %again, label %check, label %done
fail:
  call void @llvm.trap()
  unreachable
done:
  %total = phi i32 [ 0, %entry ], [ %more, %body ]
  store i32 %total, ptr %p
  ret void
}
