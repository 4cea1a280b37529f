define <8 x i1> @f(ptr %p, <8 x i1> %mask) {
  %bits = call <8 x i1> @llvm.masked.load.v8i1.p0(ptr %p, <8 x i1> %mask, <8 x i1> poison)
  ret <8 x i1> %bits
}
; ERROR:
; masked_load_of_bits.ll:2:3: error: `@llvm.masked.load.v8i1.p0` is not supported for lanes that are not whole bytes
;     %bits = call <8 x i1> @llvm.masked.load.v8i1.p0(ptr %p, <8 x i1> %mask, <8 x i1>
;     ^
