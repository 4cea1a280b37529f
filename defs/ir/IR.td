// The IR: what its operations mean, and how they simplify and expand. docs/rules.md explains the classes.

include "../ir/Operations.td"
include "../ir/llvm.td"

include "../ir/facts.td"
include "../ir/arithmetic.td"
include "../ir/division.td"
include "../ir/logic.td"
include "../ir/shifts.td"
include "../ir/casts.td"
include "../ir/compare.td"
include "../ir/select.td"
include "../ir/float.td"
include "../ir/expand.td"
include "../ir/fallbacks.td"
