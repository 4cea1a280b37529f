; Only the rows of `simplify` before legalisation rely on `nsw`.
; RUN(EARLY): --run-pass=simplify
; RUN(LATE): --run-pass=simplify:4
; EARLY: ret v0
; LATE: ashr
function @f(v0: i32, v1: i32) {
b0:
  v2: i32 = shl nsw v0, v1
  v3: i32 = ashr v2, v1
  ret v3
}
