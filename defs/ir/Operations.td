// The operations of the IR. They work lane by lane on vectors, and are LLVM's of the same name unless they say more.

include "Rules.td"

include "../ir/spaces.td"
include "../ir/ops/integer.td"
include "../ir/ops/float.td"
include "../ir/ops/values.td"
include "../ir/ops/effects.td"
