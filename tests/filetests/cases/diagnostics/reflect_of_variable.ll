declare i32 @__nvvm_reflect(ptr)

define i32 @f(ptr %name) {
  %r = call i32 @__nvvm_reflect(ptr %name)
  ret i32 %r
}
; ERROR:
; reflect_of_variable.ll:4:3: error: `@__nvvm_reflect` must take a constant string and return an integer
;     %r = call i32 @__nvvm_reflect(ptr %name)
;     ^
