/* A program written for libNVVM, which must behave the same with either library behind it. It prints PTX. */

#include <assert.h>
#include <nvvm.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEAD                                                                                                        \
    "target triple = \"nvptx64-nvidia-cuda\"\n"                                                                     \
    "target datalayout = \"e-p:64:64:64-i1:8:8-i8:8:8-i16:16:16-i32:32:32-i64:64:64-i128:128:128-f32:32:32-f64:64:" \
    "64-v16:16:16-v32:32:32-v64:64:64-v128:128:128-n16:32:64\"\n"                                                   \
    "!nvvmir.version = !{!0}\n!0 = !{i32 2, i32 0}\n"

static const char KERNEL[] = HEAD "declare float @helper(float)\n"
                                  "define void @kernel(float* %p) {\n"
                                  "  %x = load float, float* %p\n"
                                  "  %y = call float @helper(float %x)\n"
                                  "  store float %y, float* %p\n"
                                  "  ret void\n}\n"
                                  "!nvvm.annotations = !{!1}\n!1 = !{void (float*)* @kernel, !\"kernel\", i32 1}\n";
static const char HELPER[] = HEAD "declare float @__nv_sqrtf(float)\n"
                                  "define float @helper(float %x) {\n"
                                  "  %y = call float @__nv_sqrtf(float %x)\n"
                                  "  ret float %y\n}\n";

static char libdevice[4 << 20];
static size_t libdevice_size;

static char *compile(int count, const char **options) {
    nvvmProgram program;
    size_t size;
    assert(nvvmCreateProgram(&program) == NVVM_SUCCESS);
    assert(nvvmAddModuleToProgram(program, KERNEL, strlen(KERNEL), "kernel") == NVVM_SUCCESS);
    assert(nvvmAddModuleToProgram(program, HELPER, strlen(HELPER), NULL) == NVVM_SUCCESS);
    assert(nvvmVerifyProgram(program, count, options) == NVVM_SUCCESS);
    assert(nvvmLazyAddModuleToProgram(program, libdevice, libdevice_size, "libdevice") == NVVM_SUCCESS);
    assert(nvvmCompileProgram(program, count, options) == NVVM_SUCCESS);
    assert(nvvmGetProgramLogSize(program, &size) == NVVM_SUCCESS && size == 1);
    assert(nvvmGetCompiledResultSize(program, &size) == NVVM_SUCCESS);
    char *ptx = malloc(size);
    assert(nvvmGetCompiledResult(program, ptx) == NVVM_SUCCESS && strlen(ptx) + 1 == size);
    assert(nvvmDestroyProgram(&program) == NVVM_SUCCESS);
    return ptx;
}

static void *compile_with_defaults(void *unused) {
    (void)unused;
    return compile(0, NULL);
}

static void fail(void) {
    nvvmProgram program;
    size_t size;
    const char *unknown = "-no-such-option";
    assert(nvvmCreateProgram(NULL) == NVVM_ERROR_INVALID_PROGRAM);
    assert(nvvmCompileProgram(NULL, 0, NULL) == NVVM_ERROR_INVALID_PROGRAM);
    assert(nvvmCreateProgram(&program) == NVVM_SUCCESS);
    assert(nvvmAddModuleToProgram(program, NULL, 1, NULL) == NVVM_ERROR_INVALID_INPUT);
    assert(nvvmCompileProgram(program, 0, NULL) == NVVM_ERROR_NO_MODULE_IN_PROGRAM);
    assert(nvvmAddModuleToProgram(program, "nonsense", 8, "culprit") == NVVM_SUCCESS);
    assert(nvvmCompileProgram(program, 1, &unknown) == NVVM_ERROR_INVALID_OPTION);
    assert(nvvmCompileProgram(program, 0, NULL) == NVVM_ERROR_COMPILATION);
    assert(nvvmGetProgramLogSize(program, &size) == NVVM_SUCCESS);
    char *log = malloc(size);
    assert(nvvmGetProgramLog(program, log) == NVVM_SUCCESS && strstr(log, "culprit"));
    free(log);
    assert(nvvmDestroyProgram(&program) == NVVM_SUCCESS);
    assert(strcmp(nvvmGetErrorString(NVVM_ERROR_COMPILATION), "NVVM_ERROR_COMPILATION") == 0);
}

int main(int count, char **arguments) {
    assert(count == 2);
    FILE *file = fopen(arguments[1], "rb");
    assert(file);
    libdevice_size = fread(libdevice, 1, sizeof libdevice, file);
    fclose(file);

    int major, minor, debug_major, debug_minor;
    assert(nvvmVersion(&major, &minor) == NVVM_SUCCESS && major == 2);
    assert(nvvmIRVersion(&major, &minor, &debug_major, &debug_minor) == NVVM_SUCCESS && major == 2 && debug_major == 3);
    assert(nvvmLLVMVersion("compute_80", &major) == NVVM_SUCCESS && major >= 7);
    fail();

    pthread_t threads[4];
    for (int i = 0; i < 4; i++) assert(pthread_create(&threads[i], NULL, compile_with_defaults, NULL) == 0);
    char *plain = compile(0, NULL);
    assert(strstr(plain, ".target sm_75") && strstr(plain, "sqrt.rn.f32") && !strstr(plain, ".extern"));
    for (int i = 0; i < 4; i++) {
        void *ptx;
        assert(pthread_join(threads[i], &ptx) == 0 && strcmp(ptx, plain) == 0);
        free(ptx);
    }
    free(plain);

    const char *options[] = {"-arch=compute_80", "-opt=3", "-ftz=1", "-prec-sqrt=0", "-prec-div=0", "-fma=0",
                             "-jump-table-density=50"};
    char *fast = compile(7, options);
    assert(strstr(fast, ".entry kernel") && strstr(fast, "sqrt.approx.ftz.f32"));
    fputs(fast, stdout);
    free(fast);
}
