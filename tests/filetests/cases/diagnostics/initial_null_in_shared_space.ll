; In code this cast is computed, and need not give zero.
@p = addrspace(1) global ptr addrspace(3) addrspacecast (ptr null to ptr addrspace(3))
; ERROR:
; initial_null_in_shared_space.ll:2:43: error: this expression is not supported in an initialiser, which holds numbers and `symbol + offset`
;   @p = addrspace(1) global ptr addrspace(3) addrspacecast (ptr null to ptr addrspace(3))
;                                             ^
