; A phi of the addresses of two slots does not keep them in memory.
; RUN: -mcpu=sm_80 -O2
; CHECK-NOT: .local
; LAUNCH: choose(i32 1, i32 2, i32 [0 0] -> [0 2])
; LAUNCH: choose(i32 2, i32 1, i32 [5 0] -> [5 2])
; LAUNCH: choose(i32 2, i32 1, i32 [0 0] -> [0 1])
define ptx_kernel void @choose(i32 %x, i32 %y, ptr %p) {
entry:
  %a = alloca i32
  %b = alloca i32
  store i32 %x, ptr %a
  store i32 %y, ptr %b
  %is_less = icmp slt i32 %x, %y
  br i1 %is_less, label %done, label %ask
ask:
  %wish = load volatile i32, ptr %p
  %wants_second = icmp eq i32 %wish, 0
  %wished = select i1 %wants_second, ptr %b, ptr %a
  br label %done
done:
  %chosen = phi ptr [ %b, %entry ], [ %wished, %ask ]
  %value = load i32, ptr %chosen
  %out = getelementptr i32, ptr %p, i64 1
  store i32 %value, ptr %out
  ret void
}
