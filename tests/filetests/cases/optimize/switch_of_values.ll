; A switch that only chooses values takes no branch: one column is a line, one fits a word, and one is selections.
; RUN: -mcpu=sm_80
; CHECK-NOT: {{bra|brx}}
; LAUNCH: look_up(i8 -2, i32 [_ _ _] -> [-1 7 0])
; LAUNCH: look_up(i8 -1, i32 [_ _ _] -> [10 3 0])
; LAUNCH: look_up(i8 0, i32 [_ _ _] -> [7 0 50])
; LAUNCH: look_up(i8 2, i32 [_ _ _] -> [1 1 2])
; LAUNCH: look_up(i8 3, i32 [_ _ _] -> [-1 7 0])
define ptx_kernel void @look_up(i8 %key, ptr %out) {
entry:
  %wide = sext i8 %key to i32
  switch i8 %key, label %join [ i8 2, label %d  i8 -1, label %a  i8 0, label %b  i8 1, label %c ]
a:
  br label %join
b:
  br label %join
c:
  br label %join
d:
  br label %join
join:
  %line = phi i32 [ -1, %entry ], [ 10, %a ], [ 7, %b ], [ 4, %c ], [ 1, %d ]
  %field = phi i32 [ 7, %entry ], [ 3, %a ], [ 0, %b ], [ 5, %c ], [ 1, %d ]
  %other = phi i32 [ 0, %entry ], [ 0, %a ], [ 50, %b ], [ 0, %c ], [ %wide, %d ]
  store i32 %line, ptr %out
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %field, ptr %second
  %third = getelementptr i32, ptr %out, i32 2
  store i32 %other, ptr %third
  ret void
}
