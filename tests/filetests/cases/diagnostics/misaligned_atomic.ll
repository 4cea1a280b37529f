define i64 @f(ptr %p) {
  %r = atomicrmw add ptr %p, i64 1 monotonic, align 4
  ret i64 %r
}
; ERROR:
; misaligned_atomic.ll:2:3: error: an atomic access of 8 bytes must be aligned to 8
;     %r = atomicrmw add ptr %p, i64 1 monotonic, align 4
;     ^
