; RUN: -mcpu=sm_80
; CHECK: st.global.b32 [{{%rd[0-9]+}}+24]
; LAUNCH: by_twos(i32 7, i32 [0 0 0 0 0 0 0 0 0 0 0] -> [1 0 1 0 1 0 1 0 0 0 0])
; LAUNCH: by_twos(i32 6, i32 [0 0 0 0 0 0 0 0 0 0 0] -> [1 0 1 0 1 0 0 0 0 0 0])
; LAUNCH: by_twos(i32 9, i32 [0 0 0 0 0 0 0 0 0 0 0] -> [1 0 1 0 1 0 1 0 1 0 0])
; LAUNCH: by_twos(i32 -5, i32 [0 0 0] -> [1 0 0])
define ptx_kernel void @by_twos(i32 %n, ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %address = getelementptr i32, ptr %p, i32 %i
  store i32 1, ptr %address
  %next = add nsw i32 %i, 2
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}
