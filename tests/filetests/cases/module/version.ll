; The version is the lowest that the GPU and the code need, unless one is asked for.
; RUN(CODE): -mcpu=sm_60
; RUN(GPU): -mcpu=sm_90
; RUN(ASKED): -mcpu=sm_60 -mattr=+ptx81
; CODE: .version 7.3
; GPU: .version 7.8
; ASKED: .version 8.1
define void @dynamic(i64 %size) {
  %bytes = alloca i8, i64 %size
  store volatile i8 0, ptr %bytes
  ret void
}
