; A flag in a byte, which only the first trip finds set, leaves no test in the loop.
; RUN: -mcpu=sm_80
; CHECK-NOT: bra
; CHECK: st.global.b32 [{{%rd[0-9]+}}+4]
; CHECK-NOT: {{selp|\+4\], }}
; LAUNCH: steps(i32 1, i32 [4 7 9], i32 [_ _] -> [100 4])
; LAUNCH: steps(i32 3, i32 [4 7 9], i32 [_ _] -> [116 4])
define ptx_kernel void @steps(i32 %n, ptr %in, ptr %out) {
entry:
  br label %body
body:
  %i = phi i32 [ 0, %entry ], [ %next, %join ]
  %byte = phi i8 [ 1, %entry ], [ %later, %join ]
  %sum = phi i32 [ undef, %entry ], [ %total, %join ]
  %place = getelementptr i32, ptr %in, i32 %i
  %x = load volatile i32, ptr %place
  %is_first = trunc i8 %byte to i1
  br i1 %is_first, label %start, label %go_on
start:
  %second = getelementptr i32, ptr %out, i32 1
  store i32 %x, ptr %second
  br label %join
go_on:
  %more = add i32 %sum, %x
  br label %join
join:
  %later = phi i8 [ 0, %start ], [ %byte, %go_on ]
  %total = phi i32 [ 100, %start ], [ %more, %go_on ]
  %next = add nsw i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %body, label %done
done:
  store i32 %total, ptr %out
  ret void
}
