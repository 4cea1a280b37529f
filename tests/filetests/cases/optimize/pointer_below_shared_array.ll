; A loop that walks down ends when its pointer is below the array, so pointers into shared memory are ordered as
; generic ones.
; CHECK: st.shared.b32
; CHECK: cvta.shared.u64
; CHECK: setp.ge.u64
@tile = internal addrspace(3) global [4 x i32] undef
define ptx_kernel void @k() {
entry:
  %first = addrspacecast ptr addrspace(3) @tile to ptr
  %last = getelementptr i32, ptr %first, i64 3
  br label %loop
loop:
  %p = phi ptr [ %last, %entry ], [ %next, %loop ]
  store i32 0, ptr %p
  %next = getelementptr i32, ptr %p, i64 -1
  %inside = icmp uge ptr %next, %first
  br i1 %inside, label %loop, label %done
done:
  ret void
}
