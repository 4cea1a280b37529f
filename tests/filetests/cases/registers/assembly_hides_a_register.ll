; Assembly that declares the name of its own operand's register would read the wrong one.
; RUN: --regalloc=file
define i32 @f(i32 %x) {
  %y = call i32 asm "{ .reg .b32 %r<2>; mov.b32 %r0, 1; add.s32 $0, $1, %r0; }", "=r,r"(i32 %x)
  ret i32 %y
}
; ERROR:
; assembly_hides_a_register.ll:4:3: error: this inline assembly declares `%r1`, a register that holds one of its operands
;     %y = call i32 asm "{ .reg .b32 %r<2>; mov.b32 %r0, 1; add.s32 $0, $1, %r0; }", "
;     ^
