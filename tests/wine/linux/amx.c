/* Linux lets a process use Intel's matrix instructions only once it has asked. A Windows program
   does not know to, and Wine 8 does not ask for it, so ONNX Runtime would crash on such a Xeon. */
#include <sys/syscall.h>
#include <unistd.h>

enum { ARCH_REQ_XCOMP_PERM = 0x1023, XFEATURE_XTILEDATA = 18 };

__attribute__((constructor)) static void ask_for_amx(void) {
    syscall(SYS_arch_prctl, ARCH_REQ_XCOMP_PERM, XFEATURE_XTILEDATA);
}
