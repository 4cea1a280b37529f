define i32 @f(i1 %c, i32 %x) {
  br i1 %c, label %then, label %done
then:
  %y = add i32 %x, 1
  br label %done
done:
  ret i32 %y
}
; ERROR:
; use_not_dominated.ll:7:3: error: this uses a value that is not defined on every path that leads here
;     ret i32 %y
;     ^
