; A stride that doubles or halves is a power of two, so dividing by it is a mask or a shift. One that triples is not.
; RUN: -mcpu=sm_80
; CHECK: .entry doubling
; CHECK-NOT: rem.
; CHECK: .entry halving
; CHECK-NOT: div.
; CHECK: .entry tripling
; CHECK: rem.
; LAUNCH: doubling(i32 1000, i32 100, i32 [_] -> [160])
; LAUNCH: halving(i32 1000, i32 3, i32 [_] -> [1875])
; LAUNCH: tripling(i32 1000, i32 100, i32 [_] -> [59])
define ptx_kernel void @doubling(i32 %x, i32 %n, ptr %out) {
entry:
  %natural = and i32 %x, 65535
  br label %body
body:
  %stride = phi i32 [ 1, %entry ], [ %next, %body ]
  %total = phi i32 [ 0, %entry ], [ %more, %body ]
  %next = mul nsw i32 %stride, 2
  %rest = srem i32 %natural, %next
  %more = add i32 %total, %rest
  %again = icmp slt i32 %next, %n
  br i1 %again, label %body, label %done
done:
  store i32 %more, ptr %out
  ret void
}

define ptx_kernel void @halving(i32 %x, i32 %levels, ptr %out) {
entry:
  %first = shl i32 1, %levels
  br label %body
body:
  %stride = phi i32 [ %first, %entry ], [ %next, %body ]
  %total = phi i32 [ 0, %entry ], [ %more, %body ]
  %part = udiv i32 %x, %stride
  %more = add i32 %total, %part
  %next = lshr i32 %stride, 1
  %again = icmp ne i32 %next, 0
  br i1 %again, label %body, label %done
done:
  store i32 %more, ptr %out
  ret void
}

define ptx_kernel void @tripling(i32 %x, i32 %n, ptr %out) {
entry:
  br label %body
body:
  %stride = phi i32 [ 1, %entry ], [ %next, %body ]
  %total = phi i32 [ 0, %entry ], [ %more, %body ]
  %next = mul nsw i32 %stride, 3
  %rest = urem i32 %x, %next
  %more = add i32 %total, %rest
  %again = icmp slt i32 %next, %n
  br i1 %again, label %body, label %done
done:
  store i32 %more, ptr %out
  ret void
}
