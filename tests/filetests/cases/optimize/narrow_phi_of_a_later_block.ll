; A folded branch leaves a phi one operand, from a block that the walk has yet to visit and that is replaced in turn.
; cpu: sm_80
; expect: 0x2c

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @check(ptr %out) {
entry:
  store i64 0, ptr %out
  store volatile i8 42, ptr %out
  %n = load volatile i8, ptr %out
  %x = xor i8 %n, 6
  br i1 true, label %b, label %a
a:
  %p = phi i8 [ 0, %entry ], [ %q, %b ]
  store volatile i8 %p, ptr %out
  %c = load volatile i1, ptr %out
  br i1 %c, label %b, label %done
b:
  %q = phi i8 [ %x, %entry ], [ %p, %a ]
  br label %a
done:
  ret void
}
