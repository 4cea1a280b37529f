// What a thread does with itself: ending, sleeping, waiting for other grids, and trading registers.

def : NVVM<"exit", (outs), (ins), "exit", [], [IntrNoReturn]>;
def : Effect<"nanosleep", (outs), (ins Src<U32>:$time), "nanosleep.u32 $time", [SM<70, 63>]>, Cautious;
def : Command<"griddepcontrol.launch.dependents", "griddepcontrol.launch_dependents", [SM<90, 78>]>;
def : Command<"griddepcontrol.wait", "griddepcontrol.wait", [SM<90, 78>]>;

// A constant is sign-extended, and PTX wants these sixteen bits unsigned.
def LowHalf : SDNodeXForm<[{ imm & 0xFFFF }]>;
def int_nvvm_pm_event_mask : Intrinsic<[], [llvm_i16_ty]>;
def PMEVENT_MASK : InstPTX<(outs), (ins Immediate<i16, 0, 0xFFFF>:$mask), "pmevent.mask $mask">, Requires<[SM<20>]> {
  let hasSideEffects = true;
}
def : Pat<(int_nvvm_pm_event_mask imm:$mask), (PMEVENT_MASK (LowHalf $mask))>;

// The "a" and "f" variants of Hopper and later.
defvar HasSpecificHopper = [Family<[90, 100, 101, 120], 80>];

foreach op = ["setmaxnreg.inc.sync.aligned.u32", "setmaxnreg.dec.sync.aligned.u32"] in
  def : Effect<op, (outs), (ins Immediate<i32, 24, 256, 8>:$count), op # " $count", HasSpecificHopper>;
