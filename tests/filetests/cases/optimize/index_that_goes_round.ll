; `(i + 1) % n` needs no division where `i < n`, and `i % 2` is a constant in each copy of a group.
; RUN: -mcpu=sm_80
; CHECK: .entry following
; CHECK-NOT: rem.
; LAUNCH: following(i32 3, i32 [9 9 9] -> [1 2 0])
define ptx_kernel void @following(i32 %n, ptr %p) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %again = icmp slt i32 %i, %n
  br i1 %again, label %body, label %done
body:
  %next = add nsw i32 %i, 1
  %neighbour = srem i32 %next, %n
  %address = getelementptr i32, ptr %p, i32 %i
  store i32 %neighbour, ptr %address
  br label %test
done:
  ret void
}

; CHECK: .entry nibbles
; CHECK: ld.global.{{.}}8
; CHECK: ld.global.{{.}}8
; CHECK: ld.global.{{.}}8
; CHECK-NOT: ld.global
; LAUNCH: nibbles(i32 7, i8 [33 67 101 7], i32 [_] -> [1234567])
define ptx_kernel void @nibbles(i32 %n, ptr %p, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %digits = phi i32 [ 0, %entry ], [ %more, %loop ]
  %place = lshr i32 %i, 1
  %address = getelementptr i8, ptr %p, i32 %place
  %byte = load i8, ptr %address
  %word = zext i8 %byte to i32
  %half = and i32 %i, 1
  %amount = shl i32 %half, 2
  %lowered = lshr i32 %word, %amount
  %digit = and i32 %lowered, 15
  %raised = mul i32 %digits, 10
  %more = add i32 %raised, %digit
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  store i32 %more, ptr %out
  ret void
}
