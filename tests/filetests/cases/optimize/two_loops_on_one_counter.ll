; The second loop starts where the first, or its twin, has ended.
; RUN: -mcpu=sm_80
; LAUNCH: k(i32 1, i32 4, i32 7, i32 [0] -> [3030])
; LAUNCH: k(i32 -3, i32 -1, i32 1, i32 [0] -> [1102])
define ptx_kernel void @k(i32 %start, i32 %n, i32 %m, ptr %out) {
entry:
  br label %a
a:
  %i = phi i32 [ %start, %entry ], [ %i1, %a ]
  %s = phi i32 [ 0, %entry ], [ %s1, %a ]
  %neg = icmp slt i32 %i, 0
  %t = select i1 %neg, i32 1, i32 10
  %s1 = add i32 %s, %t
  %i1 = add nsw i32 %i, 1
  %c = icmp slt i32 %i1, %n
  br i1 %c, label %a, label %mid
mid:
  br label %b
b:
  %j = phi i32 [ %i1, %mid ], [ %j1, %b ]
  %u = phi i32 [ %s1, %mid ], [ %u1, %b ]
  %neg2 = icmp slt i32 %j, 0
  %t2 = select i1 %neg2, i32 100, i32 1000
  %u1 = add i32 %u, %t2
  %j1 = add nsw i32 %j, 1
  %d = icmp slt i32 %j1, %m
  br i1 %d, label %b, label %done
done:
  store i32 %u1, ptr %out
  ret void
}
