/* The runtime of a Csmith program, in place of Csmith's own. On the GPU the program is the kernel `check`, which
   stores a digest of its variables; on the host it prints that digest. */
#include <float.h>
#include <limits.h>
#include <stdint.h>

/* What Csmith's guarded arithmetic expects. */
#define FUNC_NAME(operation) (safe_##operation)
#define UNDEFINED(fallback) (fallback)
#define STATIC static
#define LOG_EXEC
#define LOG_INDEX
#define fabs(x) __builtin_fabs(x)
#define fabsf(x) __builtin_fabsf(x)
#include <csmith/safe_math.h>

static uint64_t digest;

static void absorb(uint64_t value) {
    digest = (digest << 5 | digest >> 59) * 0x9e3779b97f4a7c15 + value + 1;
}

static int csmith_main(void);

#ifdef __NVPTX__
__attribute__((nvptx_kernel)) void check(uint64_t *out) {
    csmith_main();
    *out = digest;
}
#else
#include <stdio.h>
#include <sys/time.h>

int main(void) {
    /* Some programs never end. The signal kills one that would be slow to simulate. */
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_usec = 10000}, NULL);
    csmith_main();
    printf("%llu", (unsigned long long)digest);
}
#endif

#define main csmith_main
#define transparent_crc(variable, name, verbose) absorb(variable)
#define crc32_gentab()
#define platform_main_begin()
#define platform_main_end(crc, verbose)
#define printf(...)
