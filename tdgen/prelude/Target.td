// The classes from which a target is described. tdgen carries these files, so `include "Target.td"` needs no -I.

#ifndef TDGEN_TARGET
#define TDGEN_TARGET

include "Machine.td"
include "Patterns.td"
include "Nodes.td"

#endif
