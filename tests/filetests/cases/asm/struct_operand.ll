; A struct in one register is its first member.
; RUN: -mcpu=sm_80
; LAUNCH: k(i32 40, i32 [0] -> [42])
define ptx_kernel void @k(i32 %x, ptr %p) {
  %pair = insertvalue { i32, i32 } { i32 0, i32 1000 }, i32 %x, 0
  %sum = call i32 asm "add.s32 $0, $1, $2;", "=r,r,r"({ i32, i32 } %pair, i32 2)
  store i32 %sum, ptr %p
  ret void
}
