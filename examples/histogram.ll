; Adds to each of 256 counts how often its byte occurs. A block of 256 threads counts in shared memory first.
target triple = "nvptx64-nvidia-cuda"

@bins = internal addrspace(3) global [256 x i32] undef

define ptx_kernel void @histogram(i32 %n, ptr noalias readonly %bytes, ptr noalias %counts) "nvvm.reqntid"="256" {
entry:
  %blocks = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %stride = shl i32 %blocks, 8
  %base = shl i32 %block, 8
  %first = or disjoint i32 %base, %thread
  %own.bin = getelementptr inbounds i32, ptr addrspace(3) @bins, i32 %thread
  store i32 0, ptr addrspace(3) %own.bin
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  br label %loop

loop:
  %i = phi i32 [ %first, %entry ], [ %i.next, %count ]
  %inside = icmp slt i32 %i, %n
  br i1 %inside, label %count, label %merge

count:
  %at = getelementptr inbounds i8, ptr %bytes, i32 %i
  %byte = load i8, ptr %at
  %index = zext i8 %byte to i64
  %bin = getelementptr inbounds i32, ptr addrspace(3) @bins, i64 %index
  %before = atomicrmw add ptr addrspace(3) %bin, i32 1 syncscope("block") monotonic
  %i.next = add nsw i32 %i, %stride
  br label %loop

merge:
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %found = load i32, ptr addrspace(3) %own.bin
  %total = getelementptr inbounds i32, ptr %counts, i32 %thread
  %old = atomicrmw add ptr %total, i32 %found syncscope("device") monotonic
  ret void
}
