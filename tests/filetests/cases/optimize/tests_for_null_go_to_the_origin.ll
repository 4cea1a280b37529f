; A step that is in bounds neither reaches null nor leaves it, so a loop need not test each element's address.
; RUN: -mcpu=sm_80
; CHECK: .entry in_bounds
; CHECK-NOT: setp.{{eq|ne}}.b64
; CHECK: .entry wraps
; LAUNCH: in_bounds(i32 [1 2 3 4], i32 3, i32 [_] -> [6])
; LAUNCH: wraps(i64 8, i64 -8, i32 [_] -> [1])
; LAUNCH: object_at_zero(i64 8, i64 -8, i32 [_] -> [1])
; LAUNCH: two_origins(i32 [0], i32 0, i32 [_] -> [1])
; LAUNCH: two_origins(i32 [0], i32 1, i32 [_] -> [0])
define ptx_kernel void @in_bounds(ptr %data, i32 %count, ptr %out) {
entry:
  %exists = icmp ne ptr %data, null
  call void @llvm.assume(i1 %exists)
  br label %next
next:
  %element = phi ptr [ %data, %entry ], [ %following, %add ]
  %index = phi i32 [ 0, %entry ], [ %more, %add ]
  %sum = phi i32 [ 0, %entry ], [ %larger, %add ]
  %address = ptrtoint ptr %element to i64
  %is_none = icmp eq i64 %address, 0
  br i1 %is_none, label %done, label %add
add:
  %value = load i32, ptr %element
  %larger = add i32 %sum, %value
  %following = getelementptr inbounds i32, ptr %element, i64 1
  %more = add i32 %index, 1
  %goes_on = icmp slt i32 %more, %count
  br i1 %goes_on, label %next, label %done
done:
  %total = phi i32 [ %sum, %next ], [ %larger, %add ]
  store i32 %total, ptr %out
  ret void
}

define ptx_kernel void @wraps(i64 %address, i64 %step, ptr %out) {
  %start = inttoptr i64 %address to ptr
  %end = getelementptr i8, ptr %start, i64 %step
  %is_null = icmp eq ptr %end, null
  %answer = zext i1 %is_null to i32
  store i32 %answer, ptr %out
  ret void
}

define ptx_kernel void @object_at_zero(i64 %address, i64 %step, ptr %out) null_pointer_is_valid {
  %start = inttoptr i64 %address to ptr
  %end = getelementptr inbounds i8, ptr %start, i64 %step
  %is_null = icmp eq ptr %end, null
  %answer = zext i1 %is_null to i32
  store i32 %answer, ptr %out
  ret void
}

define ptx_kernel void @two_origins(ptr %data, i32 %is_given, ptr %out) {
entry:
  %takes = icmp ne i32 %is_given, 0
  br i1 %takes, label %step, label %join
step:
  store volatile i32 0, ptr %data
  %end = getelementptr inbounds i32, ptr %data, i64 1
  br label %join
join:
  %chosen = phi ptr [ null, %entry ], [ %end, %step ]
  %is_null = icmp eq ptr %chosen, null
  %answer = zext i1 %is_null to i32
  store i32 %answer, ptr %out
  ret void
}
