define void @f(<vscale x 4 x i32> %v) {
  ret void
}
; ERROR:
; scalable_vector.ll:1:17: error: a scalable vector is not supported on a GPU
;   define void @f(<vscale x 4 x i32> %v) {
;                   ^
