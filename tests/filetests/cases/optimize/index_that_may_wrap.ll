; Neighbouring indices share a base if the flags say that they do not wrap, and without the flags only at -O3.
; RUN(EXACT): -O2
; RUN(EXACT): -O3 --assume-no-index-wrap=0
; RUN(BOLD): -O3
; RUN(BOLD): -O2 --assume-no-index-wrap
; CHECK: .func {{.*}}flagged(
; CHECK: ld.b32 {{.*}}+4]
; CHECK: .func {{.*}}unflagged(
; EXACT-NOT: +4]
; BOLD: ld.b32 {{.*}}+4]
define i32 @flagged(ptr %p, i32 %i) {
  %j = add nsw i32 %i, 1
  %pi = getelementptr inbounds i32, ptr %p, i32 %i
  %pj = getelementptr inbounds i32, ptr %p, i32 %j
  %a = load i32, ptr %pi
  %b = load i32, ptr %pj
  %sum = add i32 %a, %b
  ret i32 %sum
}
define i32 @unflagged(ptr %p, i32 %i) {
  %j = add i32 %i, 1
  %pi = getelementptr inbounds i32, ptr %p, i32 %i
  %pj = getelementptr inbounds i32, ptr %p, i32 %j
  %a = load i32, ptr %pi
  %b = load i32, ptr %pj
  %sum = add i32 %a, %b
  ret i32 %sum
}
