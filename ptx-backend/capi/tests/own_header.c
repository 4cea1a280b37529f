/* What only libptxc promises: errors for null pointers and wrong sizes, and GPUCompiler.jl's interface. It prints PTX. */

#include <assert.h>
#include <ptxc.h>
#include <stdio.h>
#include <string.h>

static const char IR[] = "define ptx_kernel void @k(ptr %p) \"nvvm.cluster_dim\"=\"2\" { store i32 0, ptr %p  ret void }";

static void misuse_nvvm(void) {
    nvvmProgram program;
    char log[256];
    const char *lto = "-gen-lto", *none = NULL;
    assert(nvvmCreateProgram(&program) == NVVM_SUCCESS);
    assert(nvvmAddModuleToProgram(program, IR, 0, NULL) == NVVM_ERROR_INVALID_INPUT);
    assert(nvvmLazyAddModuleToProgram(program, IR, (size_t)-1, NULL) == NVVM_ERROR_INVALID_INPUT);
    assert(nvvmAddModuleToProgram(NULL, IR, 1, NULL) == NVVM_ERROR_INVALID_PROGRAM);
    assert(nvvmAddModuleToProgram(program, IR, sizeof IR, NULL) == NVVM_SUCCESS);
    assert(nvvmCompileProgram(program, -1, &lto) == NVVM_ERROR_INVALID_OPTION);
    assert(nvvmCompileProgram(program, 1, NULL) == NVVM_ERROR_INVALID_OPTION);
    assert(nvvmVerifyProgram(program, 1, &none) == NVVM_ERROR_INVALID_OPTION);
    assert(nvvmCompileProgram(program, 1, &lto) == NVVM_ERROR_INVALID_OPTION);
    assert(nvvmGetProgramLog(program, log) == NVVM_SUCCESS && strstr(log, "LTO-IR"));
    assert(nvvmCompileProgram(program, 0, NULL) == NVVM_SUCCESS);
    assert(nvvmGetProgramLog(program, log) == NVVM_SUCCESS && strstr(log, "warning"));
    assert(nvvmGetCompiledResult(program, NULL) == NVVM_ERROR_INVALID_INPUT);
    assert(nvvmGetCompiledResultSize(program, NULL) == NVVM_ERROR_INVALID_INPUT);
    assert(nvvmAddModuleToProgram(program, IR, 20, NULL) == NVVM_SUCCESS);
    assert(nvvmVerifyProgram(program, 0, NULL) == NVVM_ERROR_INVALID_IR);
    assert(nvvmDestroyProgram(&program) == NVVM_SUCCESS);
    assert(nvvmDestroyProgram(&program) == NVVM_ERROR_INVALID_PROGRAM);
    assert(nvvmDestroyProgram(NULL) == NVVM_ERROR_INVALID_PROGRAM);
    assert(nvvmLLVMVersion(NULL, NULL) == NVVM_ERROR_INVALID_INPUT);
    assert(nvvmGetErrorString((nvvmResult)-1));
}

static void count(NVPTXDiagnosticSeverity severity, const char *message, void *counts) {
    assert(strstr(message, severity == NVPTXDSError ? "error" : "warning"));
    ((int *)counts)[severity]++;
}

static void refuse(const char *ir, size_t size, const NVPTXCompileOptions *options, const char *reason) {
    NVPTXMemoryBufferRef ptx;
    char *message;
    int counts[4] = {0};
    assert(NVPTXCompile(ir, size, options, count, counts, &ptx, &message) != 0);
    assert(!ptx && strstr(message, reason) && counts[NVPTXDSError] == 1);
    NVPTXDisposeMessage(message);
}

static int lists(const char **(*get)(size_t *), const char *name) {
    size_t size;
    const char **names = get(&size);
    while (size--)
        if (strcmp(names[size], name) == 0) return 1;
    return 0;
}

int main(void) {
    misuse_nvvm();

    unsigned major;
    NVPTXGetLLVMVersion(&major, NULL, NULL);
    assert(major == 22 && strstr(NVPTXGetDataLayout(1), "i64:64"));
    assert(lists(NVPTXGetProcessors, "sm_90a") && lists(NVPTXGetPTXVersions, "ptx78"));

    NVPTXCompileOptions options = {"sm_80", 7, 8, 1, 2, 1, 1};
    refuse(IR, 20, &options, "<input>:1:");
    refuse(NULL, 20, &options, "null");
    refuse(IR, sizeof IR, NULL, "null");
    refuse(IR, sizeof IR, &(NVPTXCompileOptions){"sm_1", 0, 0, 1, 2, 0, 0}, "sm_1");
    refuse(IR, sizeof IR, &(NVPTXCompileOptions){"sm_80", 6, 20, 1, 2, 0, 0}, "6.20");
    refuse(IR, sizeof IR, &(NVPTXCompileOptions){"sm_80", 0, 0, 0, 2, 0, 0}, "32-bit");
    refuse(IR, sizeof IR, &(NVPTXCompileOptions){"sm_80", 0, 0, 1, -1, 0, 0}, "level");

    NVPTXMemoryBufferRef ptx;
    int counts[4] = {0};
    assert(NVPTXCompile(IR, strlen(IR), &options, count, counts, NULL, NULL) != 0);
    assert(NVPTXCompile(IR, strlen(IR), &options, count, counts, &ptx, NULL) == 0 && counts[NVPTXDSWarning] == 1);
    assert(strstr(NVPTXGetBufferStart(ptx), ".version 7.8"));
    fwrite(NVPTXGetBufferStart(ptx), 1, NVPTXGetBufferSize(ptx), stdout);
    NVPTXDisposeMemoryBuffer(ptx);
    NVPTXDisposeMemoryBuffer(NULL);
    NVPTXDisposeMessage(NULL);
}
