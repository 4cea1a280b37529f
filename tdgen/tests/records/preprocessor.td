// Conditionals, comments, and an include in mid-statement.

#define SEEN
/* a comment /* nested */ before a directive */ #ifdef SEEN // and one after
def Kept;
  #ifndef SEEN
  " [{ anything may stand here
  #else
def AlsoKept;
  #endif
#else
#define NEVER
#endif

#ifndef NEVER
def Spliced { list<int> Items = [1, include "items.inc", 4]; string Text = "// include \"x\""; }
#endif
def Pasted #
  "AcrossLines";
