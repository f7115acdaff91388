// stdin, stdout and stderr: formatted and plain, and led elsewhere.
// flags: -fno-builtin
// stderr: context: No such file or directory
#include "../files.h"
#include <stdarg.h>
#include <stdio.h>

#define WITH_ARGUMENTS(name, call)                                                                 \
    static int name(const char *format, ...) {                                                     \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        int result = call;                                                                         \
        va_end(arguments);                                                                         \
        return result;                                                                             \
    }

WITH_ARGUMENTS(call_vprintf, vprintf(format, arguments))
WITH_ARGUMENTS(call_vfprintf, vfprintf(stdout, format, arguments))
WITH_ARGUMENTS(call_vdprintf, vdprintf(STDOUT_FILENO, format, arguments))
WITH_ARGUMENTS(call_vscanf, vscanf(format, arguments))
WITH_ARGUMENTS(call_vfscanf, vfscanf(stdin, format, arguments))

static void reading(void) {
    int number;
    char word[16];
    assert(getchar() == 'a' && getchar_unlocked() == 'b');
    assert(scanf("%d%15s", &number, word) == 2 && number == 12 && !strcmp(word, "apples"));
    assert(call_vscanf("%d", &number) == 1 && number == 34);
    assert(call_vfscanf("%d", &number) == 0 && getchar() == 'x');
    assert(fscanf(stdin, "%d", &number) == EOF && feof(stdin));
    assert(FAILS(fprintf(stdin, "%d", 1), -1, EBADF) && FAILS(getc(stdout), EOF, EBADF));
    clearerr(stdout);
}

static void writing_keeps_its_order(void) {
    assert(puts("puts") >= 0 && puts("") >= 0 && fputs("", stdout) >= 0);
    assert(putchar('p') == 'p' && putchar_unlocked('c') == 'c' && fputc('\n', stdout) == '\n');
    assert(write(STDOUT_FILENO, "write\n", 6) == 6 && fwrite("fwrite\n", 7, 1, stdout) == 1);
    assert(printf("%s %d\n", "printf", 1) == 9 && printf("%s", "") == 0);
    assert(dprintf(STDOUT_FILENO, "dprintf %d\n", 2) == 10 && fprintf(stdout, "%d\n", 3) == 2);
    assert(call_vprintf("%d", 4) == 1 && call_vfprintf("%d", 5) == 1);
    assert(call_vdprintf("%d\n", 6) == 2);
    assert(setvbuf(stdout, NULL, _IOFBF, 100) == 0 && fflush(stdout) == 0);
    errno = ENOENT;
    perror("context");
}

// Around the size of the piece that is formatted on the stack.
static void long_formats(void) {
    FILE *file = tmpfile();
    for (int width = 254; width < 259; width++) {
        assert(fprintf(file, "%0*d|", width, width) == width + 1 && fflush(file) == 0);
        assert(dprintf(fileno(file), "%*d|", width, -width) == width + 1);
    }
    rewind(file);
    for (int width = 254, first, second, used; width < 259; width++) {
        assert(fscanf(file, "%d|%d|%n", &first, &second, &used) == 2);
        assert(first == width && second == -width && used == 2 * width + 2);
    }
    assert(fclose(file) == 0);
}

static void redirecting(void) {
    int saved = dup(STDOUT_FILENO), number;
    assert(freopen("log", "w", stdout) == stdout && fileno(stdout) == STDOUT_FILENO);
    assert(printf("%d", 1) == 1 && write(STDOUT_FILENO, "2", 1) == 1 && puts("3") >= 0);
    assert(ftell(stdout) == 4 && puts("4") >= 0 && ftell(stdout) == 6);
    assert(freopen("log", "r", stdin) == stdin && scanf("%d", &number) == 1 && number == 123);

    assert(freopen("log", "w+", stdout) == stdout && puts("56") >= 0 && file_holds("log", ""));
    assert(fflush(NULL) == 0 && file_holds("log", "56\n"));
    rewind(stdout);
    assert(getc(stdout) == '5' && fclose(stdout) == 0);
    assert(FAILS(puts("closed"), EOF, EBADF) && FAILS(write(STDOUT_FILENO, "x", 1), -1, EBADF));

    assert(dup2(saved, STDOUT_FILENO) == STDOUT_FILENO);
    assert(fputs("restored\n", fdopen(STDOUT_FILENO, "w")) >= 0);
}

int main(void) {
    reading();
    writing_keeps_its_order();
    long_formats();
    redirecting();
}
