// Fences, between threads and between proxies.

foreach level = ["cta", "gl", "sys"] in
  def : Command<"membar." # level, "membar." # level, !if(!eq(level, "sys"), [SM<20>], [])>;

foreach v = [Variant<"sc.cluster", needs = [HasClusters]>,
             Variant<"mbarrier_init.release.cluster", needs = Hopper>,
             Variant<"proxy.alias", needs = [SM<70, 75>]>,
             Variant<"proxy.async", needs = Hopper>,
             Variant<"proxy.async.global", needs = Hopper>,
             Variant<"proxy.async.shared_cta", "proxy.async.shared::cta", Hopper>,
             Variant<"proxy.async.shared_cluster", "proxy.async.shared::cluster", Hopper>] in
  def : Command<"fence." # v.Name, "fence." # v.Suffix, v.Needs>;

// These order shared memory alone.
foreach proxy = [Plain, Variant<".proxy.async_generic", ".proxy.async::generic">] in
  foreach row = [[".acquire", "cluster"], [".release", "cta"]] in
    def : Command<"fence" # proxy.Name # row[0] # ".sync_restrict.space." # row[1] # ".scope.cluster",
                  "fence" # proxy.Suffix # row[0] # ".sync_restrict::shared::" # row[1] # ".cluster", [SM<90, 86>]>;

foreach scope = [".cta", ".cluster", ".gpu", ".sys"] in {
  def : Command<"fence.proxy.tensormap_generic.release" # scope, "fence.proxy.tensormap::generic.release" # scope,
                [SM<90, 83>]>;
  def : Effect<"fence.proxy.tensormap_generic.acquire" # scope, (outs), (ins U64:$map, Immediate<i32, 128, 128>:$size),
               "fence.proxy.tensormap::generic.acquire" # scope # " [$map], $size", [SM<90, 83>]>;
}
