// counter NUMBER: adds its number to the total in a file, under a record lock. Odd instances use
// a mapping for that, and even ones calls. Each gives the lock up in one of three ways.
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static int lock(int file, int command, short type) {
    return fcntl(file, command, &(struct flock){.l_type = type, .l_whence = SEEK_CUR, .l_len = 4});
}

int main(int argc, char **argv) {
    int number = atoi(argv[argc - 1]), total = 0;
    int file = open("total", O_RDWR | O_CREAT, 0666), twin = open("total", O_RDONLY);
    assert(ftruncate(file, sizeof total) == 0);
    int *mapped = mmap(NULL, sizeof total, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    assert(lock(twin, F_SETLK, F_WRLCK) < 0 && errno == EBADF);
    assert(lock(file, F_SETLKW, F_WRLCK) == 0);
    struct flock found = {.l_type = F_RDLCK};
    assert(fcntl(twin, F_GETLK, &found) == 0 && found.l_type == F_UNLCK);
    assert(open("/dev/null", O_RDONLY) >= 0); // while the others hold descriptors, and wait
    assert(pread(file, &total, sizeof total, 0) == sizeof total && total == *mapped);
    total += number;
    if (number % 2)
        *mapped = total;
    else
        assert(pwrite(file, &total, sizeof total, 0) == sizeof total);
    if (number % 3 == 1)
        assert(lock(file, F_SETLK, F_UNLCK) == 0);
    if (number % 3 == 2)
        assert(close(twin) == 0 && lock(file, F_SETLKW, F_RDLCK) == 0);
    printf("%d\n", number);
}
