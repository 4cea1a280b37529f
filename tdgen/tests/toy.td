// A small target, to which the tests add their own records.

include "Target.td"

def Old : Processor<"old">;
def New : Processor<"new", 2>;
def IsNew : Predicate { let Processors = [New]; }
def IsOld : Predicate { let Processors = [Old]; }

foreach n = 0...3 in {
  def R#n : Register<"r" # n>;
  def F#n : Register<"f" # n>;
}
def Int   : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 3)>;
def Float : RegisterClass<"Toy", [f32], 32, (sequence "F%u", 0, 3)>;

class Inst<dag outputs, dag inputs, string assembly, list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
}

class Short<string assembly, dag pattern> : Inst<?, ?, assembly, [pattern]>;

multiclass Binary<string op, SDNode node> {
  def _I32 : Short<op # " $d, $a, $b", (set Int:$d, (node Int:$a, Int:$b))>;
}
defm ADD : Binary<"add", add>;
