; A scope that a loop declares holds for one trip, even if no `declare` line told of that before the first kernel was read.
; LAUNCH: later(i64 0, i32 [_ 1 2] -> [11 12 22])
define ptx_kernel void @first(ptr %p) {
  store i32 0, ptr %p, !alias.scope !2
  ret void
}

define ptx_kernel void @later(i64 %shift, ptr %p) {
entry:
  %from = getelementptr i32, ptr %p, i64 1
  %to = getelementptr i32, ptr %p, i64 %shift
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  %parity = and i64 %i, 1
  %source = getelementptr i32, ptr %from, i64 %parity
  %x = load i32, ptr %source, !alias.scope !2
  %y = add i32 %x, 10
  %target = getelementptr i32, ptr %to, i64 %i
  store i32 %y, ptr %target, !noalias !2
  %next = add i64 %i, 1
  %again = icmp ult i64 %next, 3
  br i1 %again, label %loop, label %done
done:
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
