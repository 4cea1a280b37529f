; A value that nothing defines is reported at its first use.
; RUN: --run-pass=dead
function @f(v0: i32) {
b0:
  v2: i32 = add v0, v7
  ret v2
}
; ERROR:
; undefined_value.ll:5:21: error: `v7` is not defined
;     v2: i32 = add v0, v7
;                       ^
