; An output does not share the register of a loop's phi that the same statement still has to read.
; LAUNCH: triple(i32 3, i32 [1] -> [27])
define ptx_kernel void @triple(i32 %rounds, ptr %p) {
entry:
  %start = load i32, ptr %p
  br label %loop
loop:
  %x = phi i32 [ %start, %entry ], [ %y, %loop ]
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %y = call i32 asm "add.s32 $0, $1, $1; add.s32 $0, $0, $1;", "=r,r"(i32 %x)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %rounds
  br i1 %more, label %loop, label %done
done:
  store i32 %y, ptr %p
  ret void
}
