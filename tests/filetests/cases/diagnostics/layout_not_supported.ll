; Global addresses do not fit 32 bits.
target datalayout = "e-p1:32:32-i64:64"
target triple = "nvptx64-nvidia-cuda"
; ERROR:
; layout_not_supported.ll:2:21: error: `p1:32:32` in this data layout is not supported on nvptx64
;   target datalayout = "e-p1:32:32-i64:64"
;                       ^
