target triple = "x86_64-unknown-linux-gnu"
; ERROR:
; other_target.ll:1:17: error: the triple `x86_64-unknown-linux-gnu` is for another target; only nvptx64 is supported
;   target triple = "x86_64-unknown-linux-gnu"
;                   ^
