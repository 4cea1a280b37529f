; A prologue is machine code that runs first.
define void @f() prologue i8 144 {
  ret void
}
; ERROR:
; prologue_data.ll:2:18: error: `prologue` is not supported on a GPU
;   define void @f() prologue i8 144 {
;                    ^
