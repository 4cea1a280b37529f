; The front end has left 4 bytes for the pointer.
; RUN: -mtriple=nvptx64-nvidia-cuda
target datalayout = "e-p:32:32-i64:64"
target triple = "nvptx64-nvidia-cuda"
define void @f(ptr %p) {
  store ptr %p, ptr %p
  ret void
}
; ERROR:
; layout_not_supported_under_triple.ll:3:21: error: `p:32:32` in this data layout is not supported on nvptx64
;   target datalayout = "e-p:32:32-i64:64"
;                       ^
