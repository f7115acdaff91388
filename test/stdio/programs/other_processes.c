// What a program learns of, and shows to, other processes: record locks and the terminal's size.
#include "../files.h"
#include <stdio.h>
#include <sys/ioctl.h>

static struct flock range(short type, off_t start, off_t length) {
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
}

// Locks bytes 10 to 14 until stdin ends.
static void hold(int file) {
    struct flock lock = range(F_WRLCK, 10, 5);
    assert(fcntl(file, F_SETLK, &lock) == 0);
    printf("%d\n", getpid());
    while (getchar() != EOF)
        continue;
}

static void contend(int file) {
    struct flock beside = range(F_WRLCK, 0, 10), across = range(F_RDLCK, 0, 0), found = across;
    assert(fcntl(file, F_SETLK, &beside) == 0 && fcntl(file, F_GETLK, &beside) == 0);
    assert(beside.l_type == F_UNLCK && FAILS(fcntl(file, F_SETLK, &across), -1, EAGAIN));
    assert(fcntl(file, F_GETLK, &found) == 0 && found.l_type == F_WRLCK);
    assert(found.l_start == 10 && found.l_len == 5);
    printf("%d\n", found.l_pid);
    found.l_type = 9;
    assert(FAILS(fcntl(file, F_SETLK, &found), -1, EINVAL));
    assert(fcntl(file, F_SETLKW, &across) == 0);
}

int main(int argc, char **argv) {
    struct winsize size;
    if (argc == 1)
        return ioctl(0, TIOCGWINSZ, &size) || printf("%d by %d\n", size.ws_row, size.ws_col) < 0;
    (strcmp(argv[1], "hold") == 0 ? hold : contend)(open("locked", O_RDWR | O_CREAT, 0600));
}
