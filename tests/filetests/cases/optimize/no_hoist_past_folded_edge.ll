; Once the branch is folded the phi is %test, and its extension must not rise above the block that computes %test.
; LAUNCH: k(i32 50, i32 [_ _] -> [1 1])
define ptx_kernel void @k(i32 %x, ptr %out) {
entry:
  %always = icmp eq i32 1, 1
  br i1 %always, label %then, label %join
then:
  %test = icmp sge i32 %x, 42
  %first = zext i1 %test to i32
  store i32 %first, ptr %out
  br label %join
join:
  %merged = phi i1 [ false, %entry ], [ %test, %then ]
  %second = zext i1 %merged to i32
  %p = getelementptr i32, ptr %out, i64 1
  store i32 %second, ptr %p
  ret void
}
