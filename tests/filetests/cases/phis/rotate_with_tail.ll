; A cycle of three, and a fourth phi that reads from the cycle.
; LAUNCH: rotate(i32 1, i64 [_] -> [0x1234])
; LAUNCH: rotate(i32 2, i64 [_] -> [0x2311])
; LAUNCH: rotate(i32 3, i64 [_] -> [0x3122])
define ptx_kernel void @rotate(i32 %rounds, ptr %out) {
entry:
  br label %loop
loop:
  %a = phi i64 [ 1, %entry ], [ %b, %loop ]
  %b = phi i64 [ 2, %entry ], [ %c, %loop ]
  %c = phi i64 [ 3, %entry ], [ %a, %loop ]
  %d = phi i64 [ 4, %entry ], [ %a, %loop ]
  %left = phi i32 [ %rounds, %entry ], [ %next, %loop ]
  %next = sub i32 %left, 1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  %a12 = shl i64 %a, 12
  %b8 = shl i64 %b, 8
  %c4 = shl i64 %c, 4
  %ab = or i64 %a12, %b8
  %cd = or i64 %c4, %d
  %digits = or i64 %ab, %cd
  store i64 %digits, ptr %out
  ret void
}
