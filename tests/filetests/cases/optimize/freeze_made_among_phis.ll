; The first phi becomes a freeze below the second, so the simplifier comes to a value that it has made itself.
; LAUNCH: k(i32 5, i32 [_ _] -> [160 1])
define ptx_kernel void @k(i32 %x, ptr %out) {
entry:
  %wide = shl i32 %x, %x
  %c = icmp eq i32 %x, 5
  br i1 %c, label %side, label %join
side:
  store volatile i32 0, ptr %out
  br label %join
join:
  %a = phi i32 [ %wide, %side ], [ undef, %entry ]
  %b = phi i32 [ 1, %side ], [ 2, %entry ]
  store i32 %a, ptr %out
  %second = getelementptr i32, ptr %out, i64 1
  store i32 %b, ptr %second
  ret void
}
