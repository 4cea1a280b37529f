class PTXRegister<string name> : Register<name> {
  let Namespace = "PTX";
}
foreach n = 0...127 in def P#n : PTXRegister<"p" # n>;
def RegPred : RegisterClass<"PTX", [i1], 8, (sequence "P%u", 0, 127)>;
foreach n = 0...127 in def RH#n : PTXRegister<"rh" # n>;
def RegI16 : RegisterClass<"PTX", [i16], 16, (sequence "RH%u", 0, 127)>;
foreach n = 0...127 in def R#n : PTXRegister<"r" # n>;
def RegI32 : RegisterClass<"PTX", [i32], 32, (sequence "R%u", 0, 127)>;
def RegF32 : RegisterClass<"PTX", [f32], 32, (sequence "R%u", 0, 127)>;
foreach n = 0...127 in def RD#n : PTXRegister<"rd" # n>;
def RegI64 : RegisterClass<"PTX", [i64], 64, (sequence "RD%u", 0, 127)>;
def RegF64 : RegisterClass<"PTX", [f64], 64, (sequence "RD%u", 0, 127)>;
