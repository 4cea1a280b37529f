; The index becomes a pointer, four trips share one test, and the old loop runs those that are left.
; RUN: -mcpu=sm_80
; CHECK: ld.global.nc.b32 {{.*}}, [[[POINTER:%rd[0-9]+]]];
; CHECK: ld.global.nc.b32 {{.*}}, [[[POINTER]]+12];
; CHECK-NOT: @!
; CHECK: bra
; LAUNCH: sum(i32 0, i32 [1 2 4 8 16 32 64 128 256], i32 [_] -> [0])
; LAUNCH: sum(i32 3, i32 [1 2 4 8 16 32 64 128 256], i32 [_] -> [7])
; LAUNCH: sum(i32 4, i32 [1 2 4 8 16 32 64 128 256], i32 [_] -> [15])
; LAUNCH: sum(i32 9, i32 [1 2 4 8 16 32 64 128 256], i32 [_] -> [511])
define ptx_kernel void @sum(i32 %n, ptr noalias %in, ptr %out) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %total = phi i32 [ 0, %entry ], [ %more, %body ]
  %is_done = icmp sge i32 %i, %n
  br i1 %is_done, label %done, label %body
body:
  %at = getelementptr inbounds i32, ptr %in, i32 %i
  %value = load i32, ptr %at
  %more = add i32 %total, %value
  %next = add nsw i32 %i, 1
  br label %test
done:
  store i32 %total, ptr %out
  ret void
}
