// Inheritance, template arguments, late binding and the order of lets.

class Later;
class Early : Later;
class Root { int depth = 0; }
class Later : Root;

class Unit<int size, int doubled = !mul(size, 2), string label = NAME> {
  int Size = size;
  int Doubled = doubled;
  string Label = label;
  int Area = !mul(Size, Size);
  field int Loose;
}
def Positional : Unit<1, 5, "p">;
def Named : Unit<label = "n", size = 2>;
def BindsLate : Unit<3> { let Size = 10; }

let Size = 7 in {
  def OuterLetBeatsParent : Unit<1>;
  def BodyBeatsOuterLet : Unit<1> { let Size = 8; }
}

class Left : Root { let depth = 1; }
class Right : Root { let depth = 2; }
def LastParentWins : Left, Right;

class Link<dag next> { dag Next = next; }
def Circle : Link<(Circle Circle)>;

class Sign<bit negative> { string Text = !cond(negative : "-", true : "+"); }
def StuckOnUnset : Sign<?>;

deftype Row = list<int>;
defvar global = [1, 2];
def Variables {
  defvar local = global # [3];
  Row Cells = local;
  code Body = [{ a "quoted" // line }];
  string Escapes = "tab\t" "quote\"";
  int 2d = -0;
  int Wraps = 0xffffffffffffffff;
  assert !eq(!size(Cells), 3), "three cells";
}
