; A pointer has the 32 bits that the layout gives it: in structs, vectors, variables, calls and atomic operations.
; RUN: -mcpu=sm_80
; RUN: -mcpu=sm_80 -mtriple=nvptx64-nvidia-cuda
; CHECK: .entry passed(
; CHECK-NEXT: .param .u32
; expect: 8 77 1000 2000 1 12 6 1000 5 2000
target datalayout = "e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

%view = type { ptr addrspace(3), i32 }
@tile = internal addrspace(3) global [8 x i32] undef
@held = internal addrspace(3) global ptr addrspace(3) undef
@five = internal addrspace(4) constant i32 5
@entry = addrspace(1) global { ptr addrspace(4), i32 } { ptr addrspace(4) @five, i32 6 }
@minus_one = addrspace(1) global i32 -1

define ptx_kernel void @passed(ptr addrspace(3) %p) {
  store i32 0, ptr addrspace(3) %p
  ret void
}

define ptx_kernel void @check(ptr %out) {
  %size = ptrtoint ptr getelementptr (%view, ptr null, i32 1) to i32
  call void @put(ptr %out, i32 0, i32 %size)

  %back = load volatile i32, ptr addrspace(1) @minus_one
  %third = getelementptr i32, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @tile, i32 4), i32 %back
  store i32 1000, ptr addrspace(3) %third
  store i32 2000, ptr addrspace(3) @tile
  %slot = alloca %view, addrspace(5)
  %count = getelementptr i8, ptr addrspace(5) %slot, i32 4
  store volatile i32 77, ptr addrspace(5) %count
  store volatile ptr addrspace(3) %third, ptr addrspace(5) %slot
  %whole = call %view @copy(ptr addrspace(5) byval(%view) %slot)
  %n = extractvalue %view %whole, 1
  call void @put(ptr %out, i32 1, i32 %n)
  %p = extractvalue %view %whole, 0
  %x = call i32 @read(ptr addrspace(3) %p)
  call void @put(ptr %out, i32 2, i32 %x)

  %pair = insertelement <2 x ptr addrspace(3)> <ptr addrspace(3) null, ptr addrspace(3) @tile>, ptr addrspace(3) %p, i32 0
  store volatile <2 x ptr addrspace(3)> %pair, ptr addrspace(5) %slot, align 4
  %second = load volatile ptr addrspace(3), ptr addrspace(5) %count
  %generic = addrspacecast ptr addrspace(3) %second to ptr
  %y = load i32, ptr %generic
  call void @put(ptr %out, i32 3, i32 %y)
  %below = icmp ult ptr addrspace(3) %second, %p
  %truth = zext i1 %below to i32
  call void @put(ptr %out, i32 4, i32 %truth)
  %bits = ptrtoint ptr addrspace(3) %p to i32
  %distance = sub i32 %bits, ptrtoint (ptr addrspace(3) @tile to i32)
  call void @put(ptr %out, i32 5, i32 %distance)

  %six = load volatile i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @entry, i32 4)
  call void @put(ptr %out, i32 6, i32 %six)
  store ptr addrspace(3) %p, ptr addrspace(3) @held
  %old = atomicrmw xchg ptr addrspace(3) @held, ptr addrspace(3) @tile monotonic
  %z = call i32 @read(ptr addrspace(3) %old)
  call void @put(ptr %out, i32 7, i32 %z)
  %constant = load volatile ptr addrspace(4), ptr addrspace(1) @entry
  %w = load i32, ptr addrspace(4) %constant
  call void @put(ptr %out, i32 8, i32 %w)
  %swapped = cmpxchg ptr addrspace(3) @held, ptr addrspace(3) @tile, ptr addrspace(3) null monotonic monotonic
  %found = extractvalue { ptr addrspace(3), i1 } %swapped, 0
  %v = call i32 @read(ptr addrspace(3) %found)
  call void @put(ptr %out, i32 9, i32 %v)
  ret void
}

define %view @copy(ptr addrspace(5) byval(%view) %v) noinline {
  %whole = load %view, ptr addrspace(5) %v
  ret %view %whole
}

define i32 @read(ptr addrspace(3) %p) noinline {
  %x = load i32, ptr addrspace(3) %p
  ret i32 %x
}

define void @put(ptr %out, i32 %index, i32 %x) {
  %place = getelementptr i64, ptr %out, i32 %index
  %word = zext i32 %x to i64
  store i64 %word, ptr %place
  ret void
}
