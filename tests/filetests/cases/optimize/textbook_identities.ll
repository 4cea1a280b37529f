; Each of these is one of its operands or a constant, and `--explain` names the rule.
; RUN: -mcpu=sm_80 --explain
; CHECK-NOT: {{(add|sub|xor|and|or|neg|min|max)\.[bs]32}}
; CHECK: rule SubOfSum arithmetic.td:
; LAUNCH: k(i32 12, i32 10, i32 [_*6] -> [12 12 12 10 -1 12])
define ptx_kernel void @k(i32 %x, i32 %y, ptr %out) {
  %sum = add i32 %x, %y
  %a = sub i32 %sum, %y
  %mixed = xor i32 %x, %y
  %b = xor i32 %y, %mixed
  %either = or i32 %y, %x
  %c = and i32 %x, %either
  %difference = sub i32 %x, %y
  %d = sub i32 %x, %difference
  %flipped = xor i32 %x, -1
  %e = or i32 %flipped, %x
  %is_less = icmp slt i32 %x, %y
  %least = select i1 %is_less, i32 %x, i32 %y
  %f = call i32 @llvm.smax.i32(i32 %least, i32 %x)
  %v0 = insertelement <6 x i32> poison, i32 %a, i32 0
  %v1 = insertelement <6 x i32> %v0, i32 %b, i32 1
  %v2 = insertelement <6 x i32> %v1, i32 %c, i32 2
  %v3 = insertelement <6 x i32> %v2, i32 %d, i32 3
  %v4 = insertelement <6 x i32> %v3, i32 %e, i32 4
  %v5 = insertelement <6 x i32> %v4, i32 %f, i32 5
  store <6 x i32> %v5, ptr %out, align 4
  ret void
}
