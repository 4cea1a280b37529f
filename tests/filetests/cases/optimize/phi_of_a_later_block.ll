; A folded branch leaves a phi one operand, from a block that the walk has yet to visit and that is replaced in turn.
; cpu: sm_80
; expect: 0x2c

target triple = "nvptx64-nvidia-cuda"

@stop = internal global i64 0

define ptx_kernel void @check(ptr %out) {
entry:
  store volatile i64 42, ptr %out
  %n = load volatile i64, ptr %out
  %x = xor i64 %n, 6
  br i1 true, label %b, label %a
a:
  %p = phi i64 [ 0, %entry ], [ %q, %b ]
  store volatile i64 %p, ptr %out
  store volatile i64 0, ptr @stop
  %c = load volatile i1, ptr @stop
  br i1 %c, label %b, label %done
b:
  %q = phi i64 [ %x, %entry ], [ %p, %a ]
  br label %a
done:
  ret void
}
