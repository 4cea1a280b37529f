; `%i < %n` holds in the first trip by an `nsw`, which is broken. So it says nothing of the value that is not poison.
; LAUNCH: wraps(i64 [0] -> [0], i32 2147483647)
; LAUNCH: greatest(i64 [0] -> [0], i32 2147483647)
; LAUNCH: least(i32 [0 0 0] -> [7 0 0], i32 -2147483648)
; LAUNCH: merged(i64 [0] -> [0], i32 2147483600)
define ptx_kernel void @wraps(ptr %out, i32 %s) {
entry:
  %n = add nsw i32 %s, 100
  br label %loop
loop:
  %i = phi i32 [ %s, %entry ], [ %next, %latch ]
  %next = add i32 %i, 1
  %wraps = icmp slt i32 %next, %i
  br i1 %wraps, label %done, label %latch
latch:
  store volatile i64 1, ptr %out
  %c = icmp slt i32 %next, %n
  br i1 %c, label %loop, label %done
done:
  ret void
}

define ptx_kernel void @greatest(ptr %out, i32 %s) {
entry:
  %n = add nsw i32 %s, 100
  br label %loop
loop:
  %i = phi i32 [ %s, %entry ], [ %next, %latch ]
  %last = icmp eq i32 %i, 2147483647
  br i1 %last, label %done, label %latch
latch:
  store volatile i64 1, ptr %out
  %next = add nsw i32 %i, 1
  %c = icmp slt i32 %next, %n
  br i1 %c, label %loop, label %done
done:
  ret void
}

define ptx_kernel void @least(ptr %out, i32 %n) {
entry:
  %s = add nsw i32 %n, -1
  %in = getelementptr i8, ptr %out, i64 8
  br label %loop
loop:
  %i = phi i32 [ %s, %entry ], [ %next, %loop ]
  %least = icmp eq i32 %n, -2147483648
  %r = select i1 %least, i32 7, i32 %i
  store volatile i32 %r, ptr %out
  %next = load volatile i32, ptr %in
  %c = icmp slt i32 %next, %n
  br i1 %c, label %loop, label %done
done:
  ret void
}

; `%m` takes the flag from `%n`.
define ptx_kernel void @merged(ptr %out, i32 %s) {
entry:
  %n = add nsw i32 %s, 100
  br label %loop
loop:
  %i = phi i32 [ %s, %entry ], [ %next, %latch ]
  %m = add i32 %s, 100
  %fits = icmp slt i32 %i, %m
  br i1 %fits, label %latch, label %done
latch:
  store volatile i64 1, ptr %out
  %next = add nsw i32 %i, 1
  %c = icmp slt i32 %next, %n
  br i1 %c, label %loop, label %done
done:
  ret void
}
