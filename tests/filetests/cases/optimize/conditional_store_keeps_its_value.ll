; A loop that only sometimes stores at one address need not load it again. It still stores nothing that it was not to.
; RUN: -mcpu=sm_80
; CHECK: .entry greatest
; CHECK: ld.global.b32
; CHECK-NOT: ld.global.b32
; CHECK: bra
; CHECK: st.global
; LAUNCH: greatest(i32 4, i32 [3 9 2 11], i32 [5] -> [11])
; LAUNCH: greatest(i32 2, i32 [3 4], i32 [5] -> [5])
define ptx_kernel void @greatest(i32 %n, ptr noalias %p, ptr noalias %best) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %address = getelementptr i32, ptr %p, i32 %i
  %x = load i32, ptr %address
  %old = load i32, ptr %best
  %is_better = icmp sgt i32 %x, %old
  br i1 %is_better, label %keep, label %latch
keep:
  store i32 %x, ptr %best
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The address is good only if a trip comes to it.
; CHECK: .entry unsure
; LAUNCH: unsure(i32 2, i32 [0 0], i64 0)
define ptx_kernel void @unsure(i32 %n, ptr noalias %p, ptr noalias %sum) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %address = getelementptr i32, ptr %p, i32 %i
  %x = load i32, ptr %address
  %counts = icmp sgt i32 %x, 0
  br i1 %counts, label %add, label %latch
add:
  %old = load i32, ptr %sum
  %new = add i32 %old, %x
  store i32 %new, ptr %sum
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The store never runs, so the load is rightly invariant. It is hoisted, and must not read the copy.
; LAUNCH: hoisted(i32 [_] -> [21], i32 [7], i32 3, i32 -1)
define ptx_kernel void @hoisted(ptr %out, ptr %p, i32 %n, i32 %never) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%i1, %l]
  %s = phi i32 [0, %e], [%s1, %l]
  %v = load i32, ptr %p, !invariant.load !0
  %s1 = add i32 %s, %v
  %c = icmp eq i32 %i, %never
  br i1 %c, label %w, label %l
w:
  store i32 %i, ptr %p
  br label %l
l:
  %i1 = add nsw i32 %i, 1
  %d = icmp slt i32 %i1, %n
  br i1 %d, label %h, label %z
z:
  store i32 %s1, ptr %out
  ret void
}
!0 = !{}
