; Below a bound, adding one cannot wrap, so the address becomes a pointer that steps. With `<=` it may.
; RUN: -mcpu=sm_80
; CHECK: .entry below
; CHECK-NOT: mul.wide
; CHECK: .entry up_to
; LAUNCH: below(i32 6, i32 [1 2 3 4 5 6] -> [7 7 7 7 7 7])
define ptx_kernel void @below(i32 %n, ptr %p) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %index = zext i32 %i to i64
  %address = getelementptr inbounds i32, ptr %p, i64 %index
  store i32 7, ptr %address
  %next = add i32 %i, 1
  br label %test
done:
  ret void
}

; LAUNCH: up_to(i32 -1, i32 -1, i64 [9] -> [0])
define ptx_kernel void @up_to(i32 %i, i32 %n, ptr %out) {
entry:
  %more = icmp ule i32 %i, %n
  br i1 %more, label %body, label %done
body:
  %next = add i32 %i, 1
  %index = zext i32 %next to i64
  %address = getelementptr i64, ptr %out, i64 %index
  store i64 %index, ptr %address
  br label %done
done:
  ret void
}
