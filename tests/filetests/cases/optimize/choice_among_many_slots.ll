; The slots that a phi chooses among become one, in which each keeps its own bytes and its alignment.
; RUN: -mcpu=sm_80
; CHECK: .local .align 8 {{.*}}[32];
; CHECK-NOT: .local .align
; LAUNCH: choose(i32 0, i32 [0*5] -> [9 2 3 4 5])
; LAUNCH: choose(i32 1, i32 [0*5] -> [1 9 3 4 5])
; LAUNCH: choose(i32 4, i32 [0*5] -> [1 2 3 4 9])
define ptx_kernel void @choose(i32 %which, ptr %out) {
entry:
  %a = alloca i32
  %b = alloca i64
  %c = alloca i32
  %d = alloca i32
  %e = alloca i64
  store i32 1, ptr %a
  store i64 2, ptr %b
  store i32 3, ptr %c
  store i32 4, ptr %d
  store i64 5, ptr %e
  switch i32 %which, label %join [ i32 1, label %second  i32 2, label %third  i32 3, label %fourth  i32 4, label %fifth ]
second:
  br label %join
third:
  br label %join
fourth:
  br label %join
fifth:
  br label %join
join:
  %chosen = phi ptr [ %a, %entry ], [ %b, %second ], [ %c, %third ], [ %d, %fourth ], [ %e, %fifth ]
  store i32 9, ptr %chosen
  %a.last = load i32, ptr %a
  %b.last = load i32, ptr %b
  %c.last = load i32, ptr %c
  %d.last = load i32, ptr %d
  %e.last = load i32, ptr %e
  %with.a = insertvalue [5 x i32] poison, i32 %a.last, 0
  %with.b = insertvalue [5 x i32] %with.a, i32 %b.last, 1
  %with.c = insertvalue [5 x i32] %with.b, i32 %c.last, 2
  %with.d = insertvalue [5 x i32] %with.c, i32 %d.last, 3
  %all = insertvalue [5 x i32] %with.d, i32 %e.last, 4
  store [5 x i32] %all, ptr %out
  ret void
}
