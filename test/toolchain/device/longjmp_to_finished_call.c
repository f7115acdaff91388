// status: 134
// stderr: longjmp to a function that has returned
#include <setjmp.h>

static jmp_buf buffer;

static __attribute__((noinline)) int mark(void) {
    return setjmp(buffer);
}

int main(void) {
    if (mark() == 0)
        longjmp(buffer, 1);
}
