; Sorts each block's share of the keys with a bitonic network. The block's size is a power of two, from 2 to 1024.
target triple = "nvptx64-nvidia-cuda"

@keys = internal addrspace(3) global [1024 x i32] undef

define ptx_kernel void @sort(ptr %data) {
entry:
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %threads = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, %threads
  %i = add i32 %first, %thread
  %at = getelementptr inbounds i32, ptr %data, i32 %i
  %key.first = load i32, ptr %at
  %mine = getelementptr inbounds i32, ptr addrspace(3) @keys, i32 %thread
  br label %merge

; Makes sorted runs of this length, rising and falling in turn.
merge:
  %length = phi i32 [ 2, %entry ], [ %length.next, %merged ]
  %key.before = phi i32 [ %key.first, %entry ], [ %key.next, %merged ]
  %run = and i32 %thread, %length
  %rising = icmp eq i32 %run, 0
  br label %exchange

exchange:
  %span = phi i32 [ %length, %merge ], [ %distance, %exchange ]
  %key = phi i32 [ %key.before, %merge ], [ %key.next, %exchange ]
  %distance = lshr i32 %span, 1
  %partner = xor i32 %thread, %distance
  %theirs = getelementptr inbounds i32, ptr addrspace(3) @keys, i32 %partner
  store i32 %key, ptr addrspace(3) %mine
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %other = load i32, ptr addrspace(3) %theirs
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %least = call i32 @llvm.smin.i32(i32 %key, i32 %other)
  %greatest = call i32 @llvm.smax.i32(i32 %key, i32 %other)
  %is.lower = icmp ult i32 %thread, %partner
  %keeps.least = icmp eq i1 %is.lower, %rising
  %key.next = select i1 %keeps.least, i32 %least, i32 %greatest
  %closer = icmp ugt i32 %distance, 1
  br i1 %closer, label %exchange, label %merged

merged:
  %length.next = shl nuw i32 %length, 1
  %longer = icmp ule i32 %length.next, %threads
  br i1 %longer, label %merge, label %done

done:
  store i32 %key.next, ptr %at
  ret void
}
