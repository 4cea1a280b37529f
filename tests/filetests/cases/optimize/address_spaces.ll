; A pointer takes the space that all its sources share, through a loop too, and stays generic if they differ.
; CHECK: .entry same(
; CHECK: st.shared.b32
; CHECK: .entry mixed(
; CHECK: st.b32
@tile = internal addrspace(3) global [64 x i32] undef
define ptx_kernel void @same(i32 %n) {
entry:
  br label %loop
loop:
  %p = phi ptr [ addrspacecast (ptr addrspace(3) @tile to ptr), %entry ], [ %next, %loop ]
  %i = phi i32 [ 0, %entry ], [ %j, %loop ]
  store i32 %i, ptr %p
  %next = getelementptr i32, ptr %p, i64 1
  %j = add i32 %i, 1
  %more = icmp slt i32 %j, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
define ptx_kernel void @mixed(i1 %c, ptr %global) {
  %p = select i1 %c, ptr addrspacecast (ptr addrspace(3) @tile to ptr), ptr %global
  store i32 1, ptr %p
  ret void
}
