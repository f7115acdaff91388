// What POSIX and its kin add to stdio.h.
// flags: -fno-builtin
#include "../files.h"
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static char text[32];

static void delimited_lines(void) {
    FILE *file = tmpfile();
    assert(fwrite("a\0b\n", 4, 1, file) == 1);
    for (int i = 0; i < 700; i++)
        putc_unlocked('x', file);
    assert(fputs("\xe9last", file) >= 0 && fseeko(file, 0, SEEK_SET) == 0);
    char *line = NULL;
    size_t capacity = 99;
    assert(getline(&line, &capacity, file) == 4 && !memcmp(line, "a\0b\n", 5) && capacity > 4);
    assert(getdelim(&line, &capacity, 0xe9, file) == 701 && strspn(line, "x") == 700);
    assert(ftello(file) == 705 && getline(&line, &capacity, file) == 4 && !strcmp(line, "last"));
    assert(getline(&line, &capacity, file) == -1 && feof(file));
    assert(FAILS(getline(NULL, &capacity, file), -1, EINVAL) && fclose(file) == 0);
    free(line);
}

static void streams_on_descriptors(void) {
    make_file("file", "abcdef");
    int descriptor = open("file", O_RDONLY), copy = dup(descriptor);
    assert(FAILS(fdopen(descriptor, "w"), NULL, EINVAL) && FAILS(fdopen(99, "r"), NULL, EBADF));
    FILE *file = fdopen(descriptor, "r");
    assert(fileno(file) == descriptor && getc(file) == 'a' && fflush(file) == 0);
    assert(lseek(descriptor, 2, SEEK_CUR) == 3 && ftell(file) == 3 && getc(file) == 'd');
    assert(fclose(file) == 0 && lseek(copy, 0, SEEK_CUR) == 4);

    file = fdopen(copy, "r");
    setbuffer(file, NULL, 0);
    assert(getc(file) == 'e' && lseek(copy, 0, SEEK_CUR) == 5 && fclose(file) == 0);

    file = fdopen(open("file", O_WRONLY), "a");
    setlinebuf(file);
    assert(fputs("\n", file) >= 0 && file_holds("file", "abcdef\n") && fclose(file) == 0);
}

static void a_pipe_keeps_its_read_ahead(void) {
    assert(mkfifo("pipe", 0600) == 0);
    FILE *pipe = fopen("pipe", "r+");
    assert(fputs("ab", pipe) >= 0 && fflush(pipe) == 0 && getc(pipe) == 'a');
    assert(FAILS(ftell(pipe), -1, ESPIPE) && FAILS(fseek(pipe, 0, SEEK_SET), -1, ESPIPE));
    assert(fflush(pipe) == 0 && fputs("c", pipe) >= 0 && fflush(pipe) == 0);
    assert(getc(pipe) == 'b');
    assert(getc(pipe) == 'c' && fclose(pipe) == 0);
}

static void unlocked_forms(void) {
    FILE *file = fopen("file", "w+");
    assert(fputc_unlocked('a', file) == 'a' && putc_unlocked(0x1ff, file) == 0xff);
    assert(fputs_unlocked("b\n", file) >= 0 && fwrite_unlocked("cd", 1, 2, file) == 2);
    assert(fflush_unlocked(file) == 0 && lseek(fileno_unlocked(file), 0, SEEK_SET) == 0);
    assert(getc_unlocked(file) == 'a' && fgetc_unlocked(file) == 0xff);
    assert(!strcmp(fgets_unlocked(text, 9, file), "b\n") && fread_unlocked(text, 1, 9, file) == 2);
    assert(feof_unlocked(file) && !ferror_unlocked(file));
    clearerr_unlocked(file);
    assert(!feof(file) && fclose(file) == 0);
}

static void fixed_memory(void) {
    char bytes[8] = "ab\0cdefg";
    FILE *file = fmemopen(bytes, 5, "r");
    assert(fread(text, 1, 9, file) == 5 && feof(file) && !memcmp(text, bytes, 5));
    assert(FAILS(fileno(file), -1, EBADF) && FAILS(fseek(file, 6, SEEK_SET), -1, EINVAL));
    assert(fputc('x', file) == EOF && fclose(file) == 0);

    file = fmemopen(bytes, 8, "a");
    assert(ftell(file) == 2 && fseek(file, 0, SEEK_SET) == 0 && fputc('c', file) == 'c');
    assert(fclose(file) == 0 && !strcmp(bytes, "abc"));

    file = fmemopen(bytes, 8, "r+");
    assert(getc(file) == 'a' && fseek(file, 0, SEEK_CUR) == 0 && fputc('B', file) == 'B');
    assert(fclose(file) == 0 && !strcmp(bytes, "aBc"));

    file = fmemopen(bytes, 4, "w");
    assert(!*bytes && FAILS(fwrite("123456", 1, 6, file), 4, ENOSPC) && ferror(file));
    assert(fclose(file) == 0 && !memcmp(bytes, "123\0defg", 8));

    file = fmemopen(NULL, 16, "w+");
    assert(fputs("own", file) >= 0 && fseek(file, -2, SEEK_END) == 0);
    assert(!strcmp(fgets(text, 9, file), "wn") && fclose(file) == 0);

    assert(FAILS(fmemopen(NULL, SIZE_MAX, "w+"), NULL, ENOMEM));
    assert(FAILS(fmemopen(NULL, SIZE_MAX / 2, "w+"), NULL, ENOMEM));

    file = fmemopen(bytes, 0, "r");
    assert(getc(file) == EOF && fclose(file) == 0 && FAILS(fmemopen(bytes, 8, ""), NULL, EINVAL));
}

static void growing_memory(void) {
    char *bytes;
    size_t size;
    FILE *file = open_memstream(&bytes, &size);
    assert(fflush(file) == 0 && size == 0 && !*bytes);
    for (int i = 0; i < 60; i++)
        fputs("12345", file);
    assert(fflush(NULL) == 0 && size == 300 && strlen(bytes) == 300);
    assert(fseek(file, 2, SEEK_SET) == 0 && fputc('x', file) == 'x' && fflush(file) == 0);
    assert(size == 3 && !memcmp(bytes, "12x45", 5) && getc(file) == EOF);
    assert(fseek(file, 2, SEEK_END) == 0 && fputc('z', file) == 'z' && fclose(file) == 0);
    assert(size == 303 && !memcmp(bytes + 299, "5\0\0z", 5));
    free(bytes);

    file = open_memstream(&bytes, &size);
    setbuf(file, NULL);
    assert(fputc('a', file) == 'a' && size == 1 && fputs("bc", file) >= 0 && !strcmp(bytes, "abc"));
    assert(fprintf(file, "%600d", 7) == 600 && size == 603 && !strcmp(bytes + 601, " 7"));
    assert(fclose(file) == 0);
    free(bytes);
}

int main(void) {
    delimited_lines();
    streams_on_descriptors();
    a_pipe_keeps_its_read_ahead();
    unlocked_forms();
    fixed_memory();
    growing_memory();
}
