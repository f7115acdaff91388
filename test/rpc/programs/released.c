// The source of the images in test/rpc/released. It uses the ring, the bulk window and each area of
// host services, so a change to the protocol that would break a stored image shows here.
#include <errno.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { SIZE = 3 << 20 };

static void report(const char *what, bool works) {
    puts(works ? what : "BROKEN");
}

__attribute__((destructor)) static void use_the_host(void) {
    char *bytes = malloc(SIZE);
    FILE *file = fopen("data", "w+");
    report("write", fwrite(memset(bytes, 'x', SIZE), 1, SIZE, file) == SIZE);
    rewind(file);
    report("read", fread(memset(bytes, 0, SIZE), 1, SIZE, file) == SIZE && bytes[SIZE - 1] == 'x');
    free(bytes);
    struct stat status;
    report("stat", !fclose(file) && !stat("data", &status) && status.st_size == SIZE);
    report("paths", !rename("data", "moved") && !remove("moved"));
    report("errno", !fopen("moved", "r") && errno == ENOENT);
    report("clock", time(NULL) > 1700000000 && getpid() > 0);
    report("shell", system("exit 3") == 3 << 8);
}

int main(int argc, char **argv) {
    if (lanec_thread_index() + 1 == lanec_thread_count())
        puts(argv[argc - 1]);
    return lanec_thread_index() == 40 ? 7 : 0;
}
