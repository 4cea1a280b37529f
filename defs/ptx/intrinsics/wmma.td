// Matrix products across a warp.

def : Pinned<"wmma.m16n16k16.mma.row.col.f32.f32", (outs Tuple<F32, 8>:$d),
             (ins Tuple<F16x2, 8>:$a, Tuple<F16x2, 8>:$b, Tuple<F32, 8>:$c),
             "wmma.mma.sync.aligned.row.col.m16n16k16.f32.f32 $d, $a, $b, $c", [SM<70, 63>]>;
