; RUN: -mcpu=sm_80 -mattr=+ptx70
define void @f(i64 %size) {
  %bytes = alloca i8, i64 %size
  store volatile i8 0, ptr %bytes
  ret void
}
; ERROR:
; version_too_old.ll:3:3: error: this operation needs PTX 7.3 or later on sm_80, and the version is 7.0
;     %bytes = alloca i8, i64 %size
;     ^
