// When every thread calls exit, the handlers run once.
// seeds: 5
// run: --blocks 3 --threads 70
// status: 9
#include <stdio.h>
#include <stdlib.h>

static void say_goodbye(void) {
    puts("goodbye");
}

__attribute__((constructor)) static void set_up(void) {
    atexit(say_goodbye);
}

int main(void) {
    exit(9);
}
