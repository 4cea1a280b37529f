; Adds n integers to *total. Each thread sums its share, each warp combines those with shuffles, and its first lane
; adds the result atomically. The block's size is a multiple of 32.
target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @reduce(i32 %n, ptr noalias readonly %data, ptr noalias %total) {
entry:
  %blocks = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.x()
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %threads = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %stride = mul i32 %blocks, %threads
  %base = mul i32 %block, %threads
  %first = add i32 %base, %thread
  br label %gather

gather:
  %i = phi i32 [ %first, %entry ], [ %i.next, %add ]
  %mine = phi i32 [ 0, %entry ], [ %mine.next, %add ]
  %inside = icmp slt i32 %i, %n
  br i1 %inside, label %add, label %combine

add:
  %at = getelementptr inbounds i32, ptr %data, i32 %i
  %element = load i32, ptr %at
  %mine.next = add i32 %mine, %element
  %i.next = add nsw i32 %i, %stride
  br label %gather

combine:
  %distance = phi i32 [ 16, %gather ], [ %distance.next, %combine ]
  %sum = phi i32 [ %mine, %gather ], [ %sum.next, %combine ]
  %theirs = call i32 @llvm.nvvm.shfl.sync.down.i32(i32 -1, i32 %sum, i32 %distance, i32 31)
  %sum.next = add i32 %sum, %theirs
  %distance.next = lshr i32 %distance, 1
  %more = icmp ne i32 %distance.next, 0
  br i1 %more, label %combine, label %combined

combined:
  %lane = and i32 %thread, 31
  %leads = icmp eq i32 %lane, 0
  br i1 %leads, label %publish, label %done

publish:
  %old = atomicrmw add ptr %total, i32 %sum.next syncscope("device") monotonic
  br label %done

done:
  ret void
}
