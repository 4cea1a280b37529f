@tile = addrspace(3) global i32 1
; ERROR:
; initialised_shared.ll:1:1: error: `@tile` is in shared memory, which cannot have an initial value
;   @tile = addrspace(3) global i32 1
;   ^
