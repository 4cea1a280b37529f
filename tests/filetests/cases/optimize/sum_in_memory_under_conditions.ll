; Each arm adds to what the ways before it have stored, without loading that.
; RUN: -mcpu=sm_80
; CHECK-NOT: ld.global
; LAUNCH: k(i32 3, i32 [9] -> [111], i32 [0] -> [2])
; LAUNCH: k(i32 2, i32 [9] -> [101], i32 [0] -> [2])
; LAUNCH: k(i32 1, i32 [9] -> [11], i32 [0] -> [1])
define ptx_kernel void @k(i32 %bits, ptr %sum, ptr %mark) {
entry:
  store i32 1, ptr %sum
  %is_odd = trunc i32 %bits to i1
  br i1 %is_odd, label %first, label %between
first:
  %a = load i32, ptr %sum
  %a.more = add i32 %a, 10
  store i32 1, ptr %mark
  store i32 %a.more, ptr %sum
  br label %between
between:
  %is_large = icmp ugt i32 %bits, 1
  br i1 %is_large, label %second, label %done
second:
  %b = load i32, ptr %sum
  %b.more = add i32 %b, 100
  store i32 2, ptr %mark
  store i32 %b.more, ptr %sum
  br label %done
done:
  ret void
}
