; A call that takes an integer stays behind the exit that guards it, whatever its name.
; RUN: -mcpu=sm_80
; LAUNCH: guarded(i32 [0 0], i32 100000, i32 2)
; LAUNCH: guarded(i32 [5 0] -> [3 0], i32 2, i32 2)
@tab = internal addrspace(1) constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
define internal i32 @__internal_lookup(i32 %i) {
e:
  %c = icmp eq i32 %i, 0
  br i1 %c, label %z, label %l
l:
  %q = getelementptr i32, ptr addrspace(1) @tab, i32 %i
  %v = load i32, ptr addrspace(1) %q
  ret i32 %v
z:
  ret i32 9
}
define ptx_kernel void @guarded(ptr %p, i32 %j, i32 %n) {
e:
  br label %h
h:
  %i = phi i32 [0, %e], [%i1, %b]
  %q = getelementptr i32, ptr %p, i32 %i
  %limit = load volatile i32, ptr %q
  %big = icmp sgt i32 %j, %limit
  br i1 %big, label %z, label %b
b:
  %v = call i32 @__internal_lookup(i32 %j)
  store i32 %v, ptr %q
  %i1 = add nsw i32 %i, 1
  %c = icmp slt i32 %i1, %n
  br i1 %c, label %h, label %z
z:
  ret void
}
