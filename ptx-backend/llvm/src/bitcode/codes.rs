//! The numbers that the format gives to blocks and records, as far as they are read.

macro_rules! codes {
    ($($group:ident { $($name:ident = $code:literal),* $(,)? })*) => {
        $(pub(super) mod $group { $(pub const $name: u64 = $code;)* })*
    };
}

codes! {
    block {
        INFO = 0, MODULE = 8, ATTRIBUTE_LISTS = 9, ATTRIBUTE_GROUPS = 10, CONSTANTS = 11, FUNCTION = 12, NAMES = 14,
        METADATA = 15, ATTACHMENTS = 16, TYPES = 17, BUNDLE_TAGS = 21, METADATA_KINDS = 22, STRINGS = 23, SCOPES = 26,
    }
    module {
        VERSION = 1, TRIPLE = 2, LAYOUT = 3, ASM = 4, VARIABLE = 7, FUNCTION = 8, ALIAS = 14, IFUNC = 18,
    }
    name {
        VALUE = 1, FUNCTION = 3,
    }
    attribute {
        ALIGN = 1, ALWAYS_INLINE = 2, BY_VALUE = 3, NO_ALIAS = 9, NO_INLINE = 14, NO_RETURN = 17, READ_NONE = 20,
        READ_ONLY = 21, SIGN_EXTEND = 24, STACK_ALIGN = 25, ZERO_EXTEND = 34, OPT_NONE = 37, CONVERGENT = 43,
    }
    ty {
        COUNT = 1, VOID = 2, FLOAT = 3, DOUBLE = 4, LABEL = 5, OPAQUE = 6, INT = 7, TYPED_POINTER = 8, HALF = 10,
        ARRAY = 11, VECTOR = 12, X86_FP80 = 13, FP128 = 14, PPC_FP128 = 15, METADATA = 16, STRUCT = 18, NAME = 19,
        NAMED_STRUCT = 20, FUNCTION = 21, TOKEN = 22, BFLOAT = 23, POINTER = 25,
    }
    constant {
        SET_TYPE = 1, NULL = 2, UNDEF = 3, INT = 4, WIDE_INT = 5, FLOAT = 6, AGGREGATE = 7, STRING = 8, C_STRING = 9,
        BINARY = 10, CAST = 11, GEP_PLAIN = 12, SELECT = 13, EXTRACT_ELEMENT = 14, INSERT_ELEMENT = 15, SHUFFLE = 16,
        COMPARE = 17, ASM_1 = 18, SHUFFLE_TYPED = 19, GEP_INBOUNDS = 20, BLOCK_ADDRESS = 21, DATA = 22, ASM_2 = 23,
        GEP_INRANGE_INDEX = 24, UNARY = 25, POISON = 26, LOCAL_EQUIVALENT = 27, ASM_3 = 28, NO_CFI = 29, ASM = 30,
        GEP_INRANGE = 31, GEP = 32,
    }
    node {
        STRING = 1, VALUE = 2, TUPLE = 3, NAME = 4, DISTINCT_TUPLE = 5, KIND = 6, NAMED = 10, FILE = 16, UNIT = 20,
        SUBPROGRAM = 21, LEXICAL_BLOCK = 22, LEXICAL_BLOCK_FILE = 23, STRINGS = 35, GLOBAL_ATTACHMENT = 36,
        INDEX_OFFSET = 38, INDEX = 39,
    }
    inst {
        BLOCK_COUNT = 1, BINARY = 2, CAST = 3, EXTRACT_ELEMENT = 6, INSERT_ELEMENT = 7, SHUFFLE = 8, RET = 10, BR = 11,
        SWITCH = 12, INVOKE = 13, UNREACHABLE = 15, PHI = 16, ALLOCA = 19, LOAD = 20, VA_ARG = 23, EXTRACT_VALUE = 26,
        INSERT_VALUE = 27, COMPARE = 28, SELECT = 29, INDIRECT_BR = 31, SAME_LOCATION = 33, CALL = 34, LOCATION = 35,
        FENCE = 36, RMW_UNTYPED = 38, RESUME = 39, ATOMIC_LOAD = 41, GEP = 43, STORE = 44, ATOMIC_STORE = 45,
        CMPXCHG = 46, LANDING_PAD = 47, FIRST_FUNCLET = 48, LAST_FUNCLET = 52, BUNDLE = 55, UNARY = 56, CALL_BR = 57,
        FREEZE = 58, RMW = 59, BLOCK_ADDRESS_USERS = 60, FIRST_DEBUG_RECORD = 61, LAST_DEBUG_RECORD = 66,
    }
}
