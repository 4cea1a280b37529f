// The versions, the GPUs, and the words in which requirements are written. A version is ten times PTX's: 78 is 7.8.

foreach version = [10, 11, 12, 13, 14, 15, 20, 21, 22, 23, 30, 31, 32, 40, 41, 42, 43, 50] # !range(60, 66)
                    # !range(70, 79) # !range(80, 89) # !range(90, 96) in
  def : KnownVersion<version>;

// The variant "f" adds what the rest of its family has too, and "a" also what no other GPU need have.
class GPU<int number, string variant, int version> : Processor<"sm_" # number # variant, version> {
  int Number = number;
  string Variant = variant;
  defvar kin = !if(!eq(number, 101), 11, !div(number, 10));  // Its family: PTX 9.0 renamed sm_101 to sm_110.
  int Kin = kin;
  // So a GPU that is added later has the instructions of the nearest before it.
  let IncludedProcessors = !filter(gpu, !instances<GPU>(), !and(!le(gpu.Number, number), !or(
    !empty(gpu.Variant), !and(!ne(variant, ""), !eq(gpu.Variant, "f"), !eq(gpu.Kin, kin)))));
}

// Each row is a GPU, then the first version that knows it, its "a" variant and its "f" variant.
// No version is below 3.2, the first with everything that the backend declares.
foreach row = [[10, 32], [11, 32], [12, 32], [13, 32], [20, 32], [21, 32], [30, 32], [32, 40], [35, 32], [37, 41],
               [50, 40], [52, 41], [53, 42], [60, 50], [61, 50], [62, 50], [70, 60], [72, 61], [75, 63],
               [80, 70], [86, 71], [87, 74], [88, 90], [89, 78], [90, 78, 80],
               [100, 86, 86, 88], [101, 86, 86, 88], [103, 88, 88, 88], [107, 94, 94, 94], [110, 90, 90, 90],
               [120, 87, 87, 88], [121, 88, 88, 88]] in
  foreach column = !range(1, !size(row)) in {
    defvar variant = ["", "", "a", "f"][column];
    def sm_#row[0]#variant : GPU<row[0], variant, row[column]>;
  }

defvar GPUs = !instances<GPU>();

class PTX<int version> : Predicate {
  let Version = version;
}

// This GPU or a later one, and perhaps a version too.
class SM<int number, int version = 0> : PTX<version> {
  let Processors = !filter(gpu, !instances<GPU>(), !ge(gpu.Number, number));
}

// A GPU older than this one.
class Before<int number> : Predicate {
  let Processors = !filter(gpu, !instances<GPU>(), !lt(gpu.Number, number));
}

// The "a" variant of one of these GPUs.
class Arch<list<int> numbers, int version = 0> : PTX<version> {
  let Processors = !filter(gpu, !instances<GPU>(), !and(!eq(gpu.Variant, "a"),
                                                        !not(!empty(!filter(n, numbers, !eq(n, gpu.Number))))));
}

// The "a" or "f" variant of one of these GPUs, or of a later one in its family.
class Family<list<int> numbers, int version = 0> : PTX<version> {
  let Processors = !filter(gpu, !instances<GPU>(), !and(!ne(gpu.Variant, ""), !not(!empty(
    !filter(n, numbers, !and(!le(n, gpu.Number), !eq(!cast<GPU>("sm_" # n).Kin, gpu.Kin)))))));
}

// Names for what the backend asks about too.
class Capability<list<Predicate> predicates> : AnyOf<[predicates]>, NamedRequirement;
def HasDoubles          : Capability<[SM<13>]>;
def HasGenericAddresses : Capability<[SM<20>]>;
def HasParamABI         : Capability<[SM<20>]>;
def HasAtomicScopes     : Capability<[SM<60, 50>]>;
def HasMemoryModel      : Capability<[SM<70, 60>]>;
def HasClusters         : Capability<[SM<90, 78>]>;
def HasNonCoherentLoads : Capability<[SM<32>]>;
def HasWideAccesses     : Capability<[SM<100, 88>]>;
def HasUsedBytesMasks   : Capability<[SM<50, 83>]>;
def HasJumpTables       : Capability<[SM<30, 60>]>;
def HasParamAddresses   : Capability<[SM<70, 77>]>;
def HasLargeParams      : Capability<[SM<70, 81>]>;
def HasVoltaParams      : Capability<[SM<70>, Before<90>]>;
def HasHopperParams     : Capability<[SM<90>, Before<100>]>;
def HasLargeShared      : Capability<[Arch<[90, 100, 101, 103, 107, 110]>]>;
def HasMediumShared     : Capability<[Arch<[120, 121]>]>;
def HasAliases          : Capability<[SM<30, 63>]>;
def HasNoReturn         : Capability<[SM<30, 64>]>;
def HasManagedMemory    : Capability<[SM<30, 40>]>;
def HasCommonLinkage    : Capability<[SM<20, 50>]>;
def HasAddressBytes     : Capability<[PTX<71>]>;
def HasBlocksAsClusters : Capability<[SM<90, 90>]>;
