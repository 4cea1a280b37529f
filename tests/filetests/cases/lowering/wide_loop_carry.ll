; A 128-bit value goes round a loop and carries between its words.
; cpu: sm_75
; expect: 0x2f2fee5580000000 0x0688589cc0e9505e

target triple = "nvptx64-nvidia-cuda"

define i128 @factorial(i64 %n) noinline {
entry:
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  %so_far = phi i128 [ 1, %entry ], [ %product, %loop ]
  %factor = zext i64 %i to i128
  %product = mul i128 %so_far, %factor
  %next = add i64 %i, 1
  %again = icmp ule i64 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret i128 %product
}

define ptx_kernel void @check(ptr %out) {
  %r0 = call i128 @factorial(i64 33)
  store i128 %r0, ptr %out, align 8
  ret void
}
