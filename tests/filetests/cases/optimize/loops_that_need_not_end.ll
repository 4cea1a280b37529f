; `mustprogress` does not reach what was inlined without it, nor a loop with `llvm.sideeffect`.
; RUN: -mcpu=sm_80
; CHECK: mul.lo
; CHECK: st.global
; CHECK: .func recursive
; CHECK: mul.lo
; CHECK: .entry marked(
; CHECK: mul.lo
; CHECK: .entry marked_in_callee
; CHECK: mul.lo
define internal void @spin(i32 %start) {
entry:
  br label %loop
loop:
  %x = phi i32 [ %start, %entry ], [ %square, %loop ]
  %square = mul i32 %x, %x
  %is_done = icmp eq i32 %square, 7
  br i1 %is_done, label %done, label %loop
done:
  ret void
}

define internal void @with_constant(ptr %out, i32 %x, i32 %constant) noinline mustprogress {
  call void @spin(i32 %x)
  store i32 %constant, ptr %out
  ret void
}

define internal void @recursive(i32 %x) noinline mustprogress {
  call void @step(i32 %x)
  ret void
}

define internal void @step(i32 %x) {
  %square = mul i32 %x, %x
  %is_done = icmp eq i32 %square, 7
  br i1 %is_done, label %done, label %again
again:
  call void @recursive(i32 %square)
  br label %done
done:
  ret void
}

define internal void @mark() mustprogress {
  call void @llvm.sideeffect()
  ret void
}

define ptx_kernel void @marked(i32 %start) mustprogress {
entry:
  br label %loop
loop:
  %x = phi i32 [ %start, %entry ], [ %square, %loop ]
  call void @llvm.sideeffect()
  %square = mul i32 %x, %x
  %is_done = icmp eq i32 %square, 7
  br i1 %is_done, label %done, label %loop
done:
  ret void
}

define ptx_kernel void @marked_in_callee(i32 %start) mustprogress {
entry:
  br label %loop
loop:
  %x = phi i32 [ %start, %entry ], [ %square, %loop ]
  call void @mark()
  %square = mul i32 %x, %x
  %is_done = icmp eq i32 %square, 7
  br i1 %is_done, label %done, label %loop
done:
  ret void
}

define ptx_kernel void @calls(ptr %out, i32 %x) {
  call void @with_constant(ptr %out, i32 %x, i32 5)
  call void @recursive(i32 %x)
  ret void
}
