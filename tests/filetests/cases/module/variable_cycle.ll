; Variables may point to each other and to themselves.
; expect: 0x2 0x1 0x3
%node = type { ptr, i64 }
@a = internal global %node { ptr @b, i64 1 }
@b = internal global %node { ptr @a, i64 2 }
@c = internal global %node { ptr @c, i64 3 }

define internal void @store_next(ptr %node, ptr %out, i64 %index) {
  %next = load volatile ptr, ptr %node
  %field = getelementptr %node, ptr %next, i64 0, i32 1
  %value = load i64, ptr %field
  %slot = getelementptr i64, ptr %out, i64 %index
  store i64 %value, ptr %slot
  ret void
}

define ptx_kernel void @check(ptr %out) {
  call void @store_next(ptr @a, ptr %out, i64 0)
  call void @store_next(ptr @b, ptr %out, i64 1)
  call void @store_next(ptr @c, ptr %out, i64 2)
  ret void
}
