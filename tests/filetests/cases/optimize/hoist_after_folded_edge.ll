; Equal extensions in two arms are computed once above them, but never above their operand. Here a folded branch makes
; the loaded value reach blocks that it did not dominate before.
; LAUNCH: hoist(i32 1, i32 [5], i64 [_] -> [5])
; LAUNCH: hoist(i32 0, i32 [5], i64 [_] -> [6])
define ptx_kernel void @hoist(i32 %which, ptr %in, ptr %out) {
entry:
  %always = icmp eq i32 %which, %which
  br i1 %always, label %load, label %join
load:
  %loaded = load i32, ptr %in
  %early = zext i32 %loaded to i64
  store volatile i64 %early, ptr %out
  br label %join
join:
  %value = phi i32 [ 0, %entry ], [ %loaded, %load ]
  %late = zext i32 %value to i64
  %is_first = icmp eq i32 %which, 1
  %addend = select i1 %is_first, i64 0, i64 1
  %sum = add i64 %late, %addend
  store i64 %sum, ptr %out
  ret void
}
