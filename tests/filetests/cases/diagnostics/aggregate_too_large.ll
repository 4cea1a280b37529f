define i8 @f(ptr %p) {
  %all = load [100000 x i8], ptr %p
  %r = extractvalue [100000 x i8] %all, 7
  ret i8 %r
}
; ERROR:
; aggregate_too_large.ll:3:3: error: `[100000 x i8]` has more than 16384 elements, so it can only be loaded and stored
;     %r = extractvalue [100000 x i8] %all, 7
;     ^
