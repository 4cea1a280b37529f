; A loop whose result is unused goes if it has to end, and so does such a call. Inlining brings no promise with it.
; RUN: -mcpu=sm_80
; CHECK-LABEL: .entry promised
; CHECK-NOT: bra
; CHECK-NOT: call
; CHECK-LABEL: .entry inlined
; CHECK: bra
; CHECK-LABEL: .entry called
; CHECK: call
; CHECK-LABEL: .entry watching
; CHECK: ld.volatile
; LAUNCH: promised(i32 [1 2 0] -> [7 2 0])
define internal i32 @spin(ptr %list) alwaysinline {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %list, i32 %i
  %next = load i32, ptr %at
  %again = icmp ne i32 %next, 0
  br i1 %again, label %loop, label %done
done:
  ret i32 %i
}

define internal i32 @kept_spin(ptr %list) noinline mustprogress {
  %last = call i32 @spin(ptr %list)
  ret i32 %last
}

define internal i32 @last(ptr %list) noinline mustprogress {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %list, i32 %i
  %next = load i32, ptr %at
  %again = icmp ne i32 %next, 0
  br i1 %again, label %loop, label %done
done:
  ret i32 %i
}

define ptx_kernel void @promised(ptr %list) mustprogress {
entry:
  %unused = call i32 @last(ptr %list)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i32, ptr %list, i32 %i
  %next = load i32, ptr %at
  %again = icmp ne i32 %next, 0
  br i1 %again, label %loop, label %done
done:
  store i32 7, ptr %list
  ret void
}

define ptx_kernel void @inlined(ptr %list) mustprogress {
  %unused = call i32 @spin(ptr %list)
  store i32 7, ptr %list
  ret void
}

define ptx_kernel void @called(ptr %list) mustprogress {
  %unused = call i32 @kept_spin(ptr %list)
  store i32 7, ptr %list
  ret void
}

define ptx_kernel void @watching(ptr %flag) mustprogress {
entry:
  br label %loop
loop:
  %seen = load volatile i32, ptr %flag
  %again = icmp ne i32 %seen, 0
  br i1 %again, label %loop, label %done
done:
  ret void
}
