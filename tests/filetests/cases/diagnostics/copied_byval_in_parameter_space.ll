define i32 @f(ptr byval([4 x i32]) %p, i64 %index) {
  %own = addrspacecast ptr %p to ptr addrspace(101)
  %element = getelementptr i32, ptr addrspace(101) %own, i64 %index
  %x = load i32, ptr addrspace(101) %element
  ret i32 %x
}
; ERROR:
; copied_byval_in_parameter_space.ll:2:3: error: this `byval` parameter is copied to the stack, which is not in parameter space
;     %own = addrspacecast ptr %p to ptr addrspace(101)
;     ^
