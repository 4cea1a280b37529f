; A loop from zero keeps its index below the length, and a flag that only says which edge was taken needs no selection.
; RUN: -mcpu=sm_80
; CHECK-NOT: trap
; CHECK-NOT: selp
; LAUNCH: sum(i32 [1 0 3], i32 [10 20 30 40], i64 3, i32 [_] -> [67])
; LAUNCH: sum(i32 [1], i32 [10], i64 0, i32 [_] -> [0])
define ptx_kernel void @sum(ptr %keys, ptr %table, i64 %length, ptr %out) {
entry:
  %is_empty = icmp eq i64 %length, 0
  br i1 %is_empty, label %done, label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %join ]
  %total = phi i32 [ 0, %entry ], [ %larger, %join ]
  %fits = icmp ult i64 %index, %length
  br i1 %fits, label %body, label %fail
body:
  %place = getelementptr i32, ptr %keys, i64 %index
  %key = load i32, ptr %place
  %is_given = icmp ne i32 %key, 0
  br i1 %is_given, label %some, label %join
some:
  %row = getelementptr i32, ptr %table, i32 %key
  %found = load i32, ptr %row
  br label %join
join:
  %is_some = phi i1 [ false, %body ], [ true, %some ]
  %payload = phi i32 [ undef, %body ], [ %found, %some ]
  %value = select i1 %is_some, i32 %payload, i32 7
  %larger = add i32 %total, %value
  %next = add i64 %index, 1
  %goes_on = icmp ult i64 %next, %length
  br i1 %goes_on, label %loop, label %done
fail:
  call void @llvm.trap()
  unreachable
done:
  %result = phi i32 [ 0, %entry ], [ %larger, %join ]
  store i32 %result, ptr %out
  ret void
}
