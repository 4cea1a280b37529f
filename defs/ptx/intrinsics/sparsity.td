// Between dense elements and structured sparse ones: some of each group, with their indices. LLVM 22 has no intrinsic
// for these.

defvar HasSparsity = [Arch<[107], 94>];

// The registers that hold so many bits.
class Words<int size> : Tuple<I32, !div(!add(size, 31), 32)>;

// For example: spcompress.b8.b2.sp::2:4.x4. The descriptor gives the elements' type, and says which two of four stay.
let isEarlyClobber = true in
  foreach element = [8, 16] in foreach index = [2, 4] in foreach times = [1, 2, 4, 8, 16, 32, 64] in {
    defvar sizes = ".b" # element # ".b" # index;
    def : Pure<"spcompress" # sizes # ".x" # times,
               (outs Words<!div(!mul(32, times, index), element)>:$indices, Tuple<I32, times>:$kept),
               (ins Tuple<I32, !mul(2, times)>:$dense, I32:$descriptor),
               "spcompress" # sizes # ".sp::2:4.x" # times # " $indices, $kept, $dense, $descriptor", HasSparsity>;
    // Here `times` counts groups, and what was left out becomes zero.
    def : Pure<"spdecompress" # sizes # ".x" # times, (outs Words<!mul(4, times, element)>:$dense),
               (ins Words<!mul(2, times, index)>:$indices, Words<!mul(2, times, element)>:$kept),
               "spdecompress" # sizes # ".sp::2:4.x" # times # " $dense, $indices, $kept", HasSparsity>;
  }
