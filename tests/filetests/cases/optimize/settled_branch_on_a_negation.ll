; A branch on a negation exchanges its targets. What is known of the negation must not then choose between them.
; LAUNCH: k(i32 0, i32 1, i32 [_ _ _] -> [7 1 3])
; LAUNCH: k(i32 1, i32 1, i32 [0 0 0] -> [0 0 0])
define ptx_kernel void @k(i32 %a, i32 %b, ptr %out) {
entry:
  %c = call i1 @is_odd(i32 %a)
  %d = call i1 @is_odd(i32 %b)
  %not = xor i1 %c, true
  %both = and i1 %not, %d
  br i1 %both, label %inside, label %done
inside:
  store volatile i32 7, ptr %out
  %second = getelementptr i32, ptr %out, i64 1
  br i1 %not, label %yes, label %no
yes:
  store volatile i32 1, ptr %second
  call void @assumed(i1 %c, ptr %out)
  br label %done
no:
  store volatile i32 2, ptr %second
  br label %done
done:
  ret void
}

define void @assumed(i1 %c, ptr %out) noinline {
entry:
  %third = getelementptr i32, ptr %out, i64 2
  %not = xor i1 %c, true
  call void @llvm.assume(i1 %not)
  br i1 %not, label %yes, label %no
yes:
  store volatile i32 3, ptr %third
  ret void
no:
  store volatile i32 4, ptr %third
  ret void
}

define i1 @is_odd(i32 %x) noinline {
  %low = trunc i32 %x to i1
  ret i1 %low
}

declare void @llvm.assume(i1)
