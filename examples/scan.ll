; Replaces each block's share of the data with its running sums. The block has 8 bytes of dynamic shared memory for
; each thread: every round reads one half of it and writes the other.
target triple = "nvptx64-nvidia-cuda"

@halves = external addrspace(3) global [0 x i32]

define ptx_kernel void @scan(ptr %data) {
entry:
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %threads = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, %threads
  %i = add i32 %first, %thread
  %at = getelementptr inbounds i32, ptr %data, i32 %i
  %element = load i32, ptr %at
  %shared = addrspacecast ptr addrspace(3) @halves to ptr
  %lower = getelementptr inbounds i32, ptr %shared, i32 %thread
  %upper = getelementptr inbounds i32, ptr %lower, i32 %threads
  br label %round

round:
  %distance = phi i32 [ 1, %entry ], [ %distance.next, %next ]
  %sum = phi i32 [ %element, %entry ], [ %sum.next, %next ]
  %mine = phi ptr [ %lower, %entry ], [ %spare, %next ]
  %spare = phi ptr [ %upper, %entry ], [ %mine, %next ]
  store i32 %sum, ptr %mine
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %has.partner = icmp uge i32 %thread, %distance
  br i1 %has.partner, label %add, label %next

add:
  %back = sub nsw i32 0, %distance
  %partner = getelementptr inbounds i32, ptr %mine, i32 %back
  %theirs = load i32, ptr %partner
  %both = add i32 %sum, %theirs
  br label %next

next:
  %sum.next = phi i32 [ %sum, %round ], [ %both, %add ]
  %distance.next = shl nuw i32 %distance, 1
  %more = icmp ult i32 %distance.next, %threads
  br i1 %more, label %round, label %done

done:
  store i32 %sum.next, ptr %at
  ret void
}
