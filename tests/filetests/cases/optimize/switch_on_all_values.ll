; A default that no key reaches goes.
; RUN: -mcpu=sm_80
; CHECK-NOT: trap
; LAUNCH: k(i32 4, i32 [5 5] -> [0 5])
; LAUNCH: k(i32 5, i32 [5 5] -> [5 1])
; LAUNCH: k(i32 -2, i32 [5 5] -> [2 2])
; LAUNCH: k(i32 -1, i32 [5 5] -> [5 5])
define ptx_kernel void @k(i32 %x, ptr %first) {
  %second = getelementptr i32, ptr %first, i32 1
  %key = and i32 %x, 3
  switch i32 %key, label %never [ i32 0, label %zero
                                  i32 1, label %one
                                  i32 3, label %done
                                  i32 2, label %two ]
zero:
  store i32 0, ptr %first
  br label %done
one:
  store i32 1, ptr %second
  br label %done
two:
  store i32 2, ptr %first
  store i32 2, ptr %second
  br label %done
never:
  call void @llvm.trap()
  unreachable
done:
  ret void
}
