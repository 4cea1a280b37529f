; A shift of an undefined value still has zeros below, and what stands for an undefined value is not poison.
; RUN: -mcpu=sm_80
; LAUNCH: k(i32 4, i32 -1, i32 0, i64 [_ _ _] -> [0 0 0])
define ptx_kernel void @k(i32 %n, i32 %all, i32 %zero, ptr %out) {
entry:
  %shifted = shl i32 undef, %n
  %low = and i32 %shifted, 15
  %first = zext i32 %low to i64
  store i64 %first, ptr %out
  %never = icmp ne i32 %zero, 0
  %wrapped = add nuw i32 %all, 1
  %chosen = select i1 %never, i32 %wrapped, i32 undef
  br i1 %never, label %taken, label %join
taken:
  store volatile i64 0, ptr %out
  br label %join
join:
  %merged = phi i32 [ %wrapped, %taken ], [ undef, %entry ]
  %second = call i64 @upper_half_of_distance(i32 %chosen, ptr %out)
  %second.at = getelementptr i64, ptr %out, i64 1
  store i64 %second, ptr %second.at
  %third = call i64 @upper_half_of_distance(i32 %merged, ptr %out)
  %third.at = getelementptr i64, ptr %out, i64 2
  store i64 %third, ptr %third.at
  ret void
}

define internal i64 @upper_half_of_distance(i32 %index, ptr %base) {
  %wide = zext i32 %index to i64
  %at = getelementptr i8, ptr %base, i64 %wide
  %from = ptrtoint ptr %base to i64
  %to = ptrtoint ptr %at to i64
  %distance = sub i64 %to, %from
  %upper = lshr i64 %distance, 32
  ret i64 %upper
}
