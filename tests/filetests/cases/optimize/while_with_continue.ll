; Python tests at the top for `continue`, and again at the bottom. That is one counted loop, which is unrolled.
; RUN: -mcpu=sm_80
; CHECK: ld.global.b32 {{%r[0-9]+}}, [{{%rd[0-9]+}}+12];
; LAUNCH: keep_odd(i32 5, i32 [1 2 3 4 6] -> [0 2 1 4 6], i32 [_] -> [3])
; LAUNCH: keep_odd(i32 0, i32 [1], i32 [_] -> [0])
define ptx_kernel void @keep_odd(i32 %n, ptr %a, ptr %out) {
entry:
  br label %top
top:
  %first = phi i32 [ 0, %entry ], [ %next, %skip ]
  %skipped = phi i32 [ 0, %entry ], [ %more, %skip ]
  %has_any = icmp slt i32 %first, %n
  br i1 %has_any, label %body, label %done
body:
  %i = phi i32 [ %first, %top ], [ %next, %keep ]
  %p = getelementptr i32, ptr %a, i32 %i
  %x = load i32, ptr %p
  %next = add nsw i32 %i, 1
  %is_odd = trunc i32 %x to i1
  br i1 %is_odd, label %keep, label %skip
skip:
  %more = add i32 %skipped, 1
  br label %top
keep:
  store i32 %skipped, ptr %p
  %again = icmp slt i32 %next, %n
  br i1 %again, label %body, label %done
done:
  store i32 %skipped, ptr %out
  ret void
}
