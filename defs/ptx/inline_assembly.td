// What inline assembly needs, for when the version is chosen automatically.

class Since<int version, list<string> opcodes> {
  int Version = version;
  list<string> Opcodes = opcodes;
}

// An opcode that came with the first GPU that has it needs no row.
foreach row = [
  Since<41, ["%total_smem_size", "%dynamic_smem_size", "sust.p.a1d", "sust.p.a2d", "*.array_size", "txq.num_samples",
             "txq.num_mipmap_levels"]>,
  Since<43, ["lop3", "*.cc.u64", "*.cc.s64", "tex.grad.cube", "tex.grad.acube"]>,
  Since<60, ["*.sync.bfly", "*.sync.idx", "*.sync.up", "*.sync.down", "vote.sync", "bar.warp", "barrier", "fns",
             "brx", "neg.f16", "neg.f16x2"]>,
  Since<61, ["wmma.m32n8k16", "wmma.m8n32k16"]>,
  Since<62, ["activemask", "atom.f16x2", "red.f16x2"]>,
  Since<63, ["nanosleep", "atom.f16", "red.f16", "atom.b16", "wmma.aligned", "wmma.s32", "wmma.s8",
             "wmma.u8"]>,
  Since<64, ["mma"]>,
  Since<65, ["ldmatrix", "mma.m16n8k8", "mma.m8n8k16", "mma.m8n8k32", "abs.f16", "abs.f16x2", "cvt.pack"]>,
  Since<70, ["tanh", "ex2.f16", "ex2.f16x2", "mma.m8n8k128"]>,
  Since<71, ["mma.sp", "mbarrier.parity", "cvt.f32.bf16", "*.and.popc"]>,
  Since<72, ["*.xorsign"]>,
  Since<73, ["alloca", "stacksave", "stackrestore"]>,
  Since<74, ["createpolicy", "applypriority", "discard", "*.L1::evict_normal", "*.L1::evict_unchanged",
             "*.L1::evict_first", "*.L1::evict_last", "*.L1::no_allocate", "*.L2::cache_hint", "*.L2::64B",
             "*.L2::128B", "*.L2::256B", "prefetch.L2::evict_last", "prefetch.L2::evict_normal"]>,
  Since<75, ["*.proxy.alias"]>,
  Since<76, ["bmsk", "szext"]>,
  Since<77, ["cvta.param", "isspacep.param"]>,
  Since<78, ["*.shared::cta", "bar.cta", "barrier.cta", "movmatrix"]>,
  Since<80, ["cp.async.bulk", "cp.reduce", "elect", "fence.proxy.async", "fence.mbarrier_init", "*.tensormap",
             "mbarrier.expect_tx", "mbarrier.complete_tx", "mbarrier.shared::cluster", "mbarrier.acquire",
             "mbarrier.release", "mbarrier.cta", "mbarrier.cluster", "barrier.cluster.relaxed",
             "barrier.cluster.release", "barrier.cluster.acquire", "*.s16x2", "*.u16x2", "min.relu", "max.relu"]>,
  Since<81, ["multimem", "st.async", "red.async", "atom.v2", "atom.v4", "atom.v8", "red.v2", "red.v4", "red.v8",
             "cvt.satfinite.f16.f32", "cvt.satfinite.bf16.f32", "cvt.satfinite.f16x2.f32", "cvt.satfinite.bf16x2.f32",
             "cvt.satfinite.tf32", "%aggr_smem_size"]>,
  Since<82, ["*.mmio", "lop3.or", "lop3.and", "wgmma.sp", "multimem.acc::f32"]>,
  Since<83, ["tensormap", "fence.tensormap::generic", "*.b128", "*.param::entry", "*.param::func"]>,
  Since<84, ["*.sys.b128", "wgmma.s8.u8", "wgmma.u8.s8", "mma.e4m3", "mma.e5m2"]>,
  Since<85, ["mma.sp::ordered_metadata"]>,
  Since<86, ["cp.async.bulk.shared::cta.global", "mbarrier.arrive.relaxed",
             "mbarrier.arrive_drop.relaxed", "mbarrier.try_wait.relaxed", "mbarrier.test_wait.relaxed",
             "fence.!proxy.acquire", "fence.!proxy.!mbarrier_init.release", "fence.async::generic"]>,
  Since<87, ["st.async.release", "red.async.release", "cvt.rs", "mma.f16.e4m3", "mma.f16.e5m2", "mma.m16n8k16.e4m3",
             "mma.m16n8k16.e5m2"]>,
  Since<88, ["tcgen05.ld.red", "ld.v8", "st.v8", "ld.v4.b64", "ld.v4.u64", "ld.v4.s64", "ld.v4.f64", "st.v4.b64",
             "st.v4.u64", "st.v4.s64", "st.v4.f64", "tcgen05.block16", "tcgen05.block32"]>,
  Since<91, ["multimem.cp", "cvt.s2f6x2", "cvt.e4m3x2.bf16x2", "cvt.e5m2x2.bf16x2", "cvt.e2m3x2.bf16x2",
             "cvt.e3m2x2.bf16x2", "cvt.e2m1x2.bf16x2", "cvt.e2m3x2.f16x2", "cvt.e3m2x2.f16x2", "cvt.e2m1x2.f16x2"]>,
  Since<92, ["*.s8x4", "*.u8x4", "cvt.bf16x2.e4m3x2", "cvt.bf16x2.e5m2x2", "cvt.bf16x2.e2m3x2",
             "cvt.bf16x2.e3m2x2", "cvt.bf16x2.e2m1x2", "st.async.b128", "cp.ignore_oob"]>,
  Since<93, ["clmad", "fabric", "multimem.st.async", "multimem.red.async", "mbarrier.check_layout",
             "*.layout::v0", "*.layout::v1", "*.phase_type::primary", "*.phase_type::conditional",
             "fence.fabric::fabric", "fence.fabric::generic", "fence.generic::fabric"]>,
  Since<94, ["fabric.try_atom", "fabric.L2::cache_hint", "createpolicy.fabric", "prefetch.valid_addr",
             "tcgen05.exclusive", "ld.proxy::readonly",
             "fence.proxy.!fabric::fabric.!fabric::generic.!generic::fabric.alias.sys",
             "fence.sync_restrict::shared::cluster::read"]>,
  Since<95, ["*.2pi", "tensormap.query", "fabric.commit_group", "*.sync_restrict::read",
             "*.sync_restrict::proxy::async", "%locality_domain_id", "%locality_domain_supplemental_sm"]>,
] in
  foreach words = row.Opcodes in
    def : InlineOpcode<words, [PTX<row.Version>]>;

foreach words = ["cvt.e4m3x2", "cvt.e5m2x2"] in
  def : InlineOpcode<words, HasFP8>;
