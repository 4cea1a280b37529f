; Printed IR is checked as it is read.
; RUN: --run-pass=dead
function @f(v0: i32, v1: i64) {
b0:
  v2: i32 = add v0, v1
  ret v2
}
; ERROR:
; ill_typed.ll:5:3: error: `add` needs `i32`, not `i64`
;     v2: i32 = add v0, v1
;     ^
