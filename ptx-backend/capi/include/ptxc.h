/* libptxc compiles LLVM IR, as text or as bitcode, to PTX.
 *
 * It has two interfaces, and a program needs only one: libNVVM's, and the one that Julia's GPUCompiler.jl calls.
 * Include this file instead of nvvm.h or libnvptx.h, not beside them.
 *
 * Any thread may call any function at any time, except on something that another thread is destroying. A string ends
 * with a NUL. A null pointer is an error unless a comment allows it, and so is a module of 0 bytes or of 2 GiB.
 * A bug in the compiler is reported as a failed compilation, and the library stays usable.
 */
#ifndef PTXC_H
#define PTXC_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- libNVVM's interface ---- */

typedef enum {
    NVVM_SUCCESS = 0,
    NVVM_ERROR_OUT_OF_MEMORY = 1,
    NVVM_ERROR_PROGRAM_CREATION_FAILURE = 2, /* Never returned. */
    NVVM_ERROR_IR_VERSION_MISMATCH = 3,      /* Never returned: every version is read. */
    NVVM_ERROR_INVALID_INPUT = 4,
    NVVM_ERROR_INVALID_PROGRAM = 5,
    NVVM_ERROR_INVALID_IR = 6,
    NVVM_ERROR_INVALID_OPTION = 7,
    NVVM_ERROR_NO_MODULE_IN_PROGRAM = 8,
    NVVM_ERROR_COMPILATION = 9,
    NVVM_ERROR_CANCELLED = 10 /* Never returned. */
} nvvmResult;

typedef struct _nvvmProgram *nvvmProgram;

const char *nvvmGetErrorString(nvvmResult result);

/* The versions that a front end should write in its modules. Pass null for a number that you do not want. */
nvvmResult nvvmVersion(int *major, int *minor);
nvvmResult nvvmIRVersion(int *major, int *minor, int *debug_major, int *debug_minor);
/* The newest LLVM whose bitcode is read, for an architecture such as "compute_80". */
nvvmResult nvvmLLVMVersion(const char *architecture, int *major);

nvvmResult nvvmCreateProgram(nvvmProgram *program);
/* Sets the handle to null. */
nvvmResult nvvmDestroyProgram(nvvmProgram *program);

/* Copies a module, to be linked whole. Messages call it `name`, which may be null. */
nvvmResult nvvmAddModuleToProgram(nvvmProgram program, const char *bytes, size_t size, const char *name);
/* The same for a library such as libdevice, of which only what the modules use is linked. The last eight are
 * kept until the process ends, so that programs which add the same name and bytes share one reading of them. */
nvvmResult nvvmLazyAddModuleToProgram(nvvmProgram program, const char *bytes, size_t size, const char *name);

/* Each replaces the log. docs/switching.md lists the options; with none, `options` may be null. */
nvvmResult nvvmVerifyProgram(nvvmProgram program, int count, const char **options);
nvvmResult nvvmCompileProgram(nvvmProgram program, int count, const char **options);

/* A size counts the NUL, and the buffer must have that size. The PTX is empty unless the last compilation succeeded. */
nvvmResult nvvmGetCompiledResultSize(nvvmProgram program, size_t *size);
nvvmResult nvvmGetCompiledResult(nvvmProgram program, char *buffer);
nvvmResult nvvmGetProgramLogSize(nvvmProgram program, size_t *size);
nvvmResult nvvmGetProgramLog(nvvmProgram program, char *buffer);

/* ---- GPUCompiler.jl's interface ---- */

typedef struct NVPTXOpaqueMemoryBuffer *NVPTXMemoryBufferRef;

typedef enum { NVPTXDSError = 0, NVPTXDSWarning = 1, NVPTXDSRemark = 2, NVPTXDSNote = 3 } NVPTXDiagnosticSeverity;

/* The message lasts until the handler returns. */
typedef void (*NVPTXDiagnosticCallback)(NVPTXDiagnosticSeverity severity, const char *message, void *context);

typedef struct {
    const char *CPU;             /* One of NVPTXGetProcessors. */
    unsigned PTXMajor, PTXMinor; /* Both 0 for the lowest version that will do. */
    int Is64Bit;                 /* 0 is an error. */
    int OptLevel;                /* From 0 to 3. */
    int FMAContraction;          /* Whether to fuse multiplies and adds whatever their flags. */
    int Verbose;                 /* Has no effect. */
} NVPTXCompileOptions;

/* Returns 0 and sets `*ptx`, or returns 1 and sets `*message`; the other becomes null. `message` may be null.
 * Warnings and the error also go to `handler`, or to standard error if that is null. */
int NVPTXCompile(const char *bytes, size_t size, const NVPTXCompileOptions *options, NVPTXDiagnosticCallback handler,
                 void *context, NVPTXMemoryBufferRef *ptx, char **message);

/* These four do nothing with null. The PTX ends with a NUL, which its size does not count. */
const char *NVPTXGetBufferStart(NVPTXMemoryBufferRef buffer);
size_t NVPTXGetBufferSize(NVPTXMemoryBufferRef buffer);
void NVPTXDisposeMemoryBuffer(NVPTXMemoryBufferRef buffer);
void NVPTXDisposeMessage(char *message);

/* The library owns what these return. Pass null for a number that you do not want. */
const char **NVPTXGetProcessors(size_t *count);  /* Such as "sm_80". */
const char **NVPTXGetPTXVersions(size_t *count); /* Such as "ptx78". */
const char *NVPTXGetDataLayout(int is_64_bit);
void NVPTXGetLLVMVersion(unsigned *major, unsigned *minor, unsigned *patch);

#ifdef __cplusplus
}
#endif

#endif
