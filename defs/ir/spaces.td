// The address spaces, by LLVM's numbers for NVPTX. Rust knows `IRGlobal` as `Space::GLOBAL`.

class IRSpace<int number> {
  int Number = number;
}
def IRGeneric : IRSpace<0>;
def IRGlobal  : IRSpace<1>;
def IRShared  : IRSpace<3>;
def IRConst   : IRSpace<4>;
def IRLocal   : IRSpace<5>;
def IRTensor  : IRSpace<6>;
def IRCluster : IRSpace<7>;
def IRParam   : IRSpace<101>;
