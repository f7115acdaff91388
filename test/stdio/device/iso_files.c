// C17's functions on files, one thread.
// flags: -fno-builtin
#include "../files.h"
#include <stdint.h>
#include <stdio.h>

static char text[64];

static void modes(void) {
    assert(FAILS(fopen("missing", "r"), NULL, ENOENT));
    assert(FAILS(fopen("missing", "r+"), NULL, ENOENT));
    assert(FAILS(fopen("file", "z"), NULL, EINVAL));
    assert(FAILS(fopen(".", "w"), NULL, EISDIR));

    FILE *file = fopen("file", "wbx");
    assert(fputs("hello", file) >= 0);
    assert(FAILS(fgetc(file), EOF, EBADF) && ferror(file) && !feof(file));
    assert(fclose(file) == 0 && file_holds("file", "hello"));
    assert(FAILS(fopen("file", "w+x"), NULL, EEXIST));

    file = fopen("file", "rb+");
    assert(getc(file) == 'h' && fseek(file, 0, SEEK_CUR) == 0 && putc('a', file) == 'a');
    assert(fflush(file) == 0 && getc(file) == 'l' && fclose(file) == 0);

    file = fopen("file", "a");
    assert(ftell(file) == 5 && fseek(file, 0, SEEK_SET) == 0);
    assert(fputc('!', file) == '!' && ftell(file) == 6 && fclose(file) == 0);

    file = fopen("file", "a+");
    assert(getc(file) == 'h' && fseek(file, 1, SEEK_SET) == 0 && fputc('?', file) == '?');
    assert(fclose(file) == 0 && file_holds("file", "hallo!?"));

    file = fopen("file", "r");
    assert(FAILS(fputc('x', file), EOF, EBADF) && ferror(file));
    assert(FAILS(fwrite("xy", 1, 2, file), 0, EBADF) && fputs("x", file) == EOF);
    clearerr(file);
    assert(!ferror(file) && fclose(file) == 0);
    assert(fclose(fopen("file", "w")) == 0 && file_holds("file", ""));
}

static void lines_and_items(void) {
    make_file("sp ace é%s", "one\r\n\nlonger line\xff");
    FILE *file = fopen("sp ace é%s", "r");
    assert(fgets(text, 1, file) == text && !*text && !fgets(text, 0, file));
    assert(!strcmp(fgets(text, 64, file), "one\r\n") && !strcmp(fgets(text, 64, file), "\n"));
    assert(!strcmp(fgets(text, 4, file), "lon"));
    assert(fread(text, 0, 1, file) == 0 && fread(text, 4, 2, file) == 2 && !feof(file));
    assert(fgetc(file) == 0xff && !feof(file));
    assert(!fgets(text, 64, file) && feof(file) && !memcmp(text, "ger line", 8));
    rewind(file);
    assert(!feof(file) && fread(text, 5, 9, file) == 3 && feof(file) && ftell(file) == 18);
    volatile size_t huge = SIZE_MAX / 2 + 2;
    assert(FAILS(fread(text, huge, 2, file), 0, EOVERFLOW) && ferror(file));
    rewind(file);
    assert(!ferror(file) && fclose(file) == 0);

    file = fopen(".", "r");
    assert(FAILS(fgets(text, 64, file), NULL, EISDIR) && ferror(file) && fclose(file) == 0);
}

static void end_of_file_stays_until_cleared(void) {
    FILE *writer = fopen("file", "w"), *reader = fopen("file", "r");
    assert(getc(reader) == EOF && fputc(0x141, writer) == 'A' && fflush(NULL) == 0);
    assert(getc(reader) == EOF);
    clearerr(reader);
    assert(getc(reader) == 'A' && fclose(writer) == 0 && fclose(reader) == 0);
}

static void pushback(void) {
    make_file("file", "abc");
    FILE *file = fopen("file", "r");
    assert(ungetc(EOF, file) == EOF && ungetc('z', file) == 'z' && getc(file) == 'z');
    assert(fread(text, 1, 9, file) == 3 && feof(file));
    assert(ungetc('y', file) == 'y' && ungetc(-2, file) == 0xfe && !feof(file) && ftell(file) == 1);
    assert(fread(text, 1, 2, file) == 2 && !memcmp(text, "\xfey", 2));

    rewind(file);
    assert(getc(file) == 'a' && ungetc('x', file) == 'x');
    assert(fseek(file, 0, SEEK_SET) == 0 && getc(file) == 'a');
    int depth = 0;
    while (ungetc('.', file) != EOF)
        depth++;
    assert(depth == 17 && fclose(file) == 0 && file_holds("file", "abc"));
}

static void positions_past_4_gib(void) {
    const long far = 5L << 30;
    FILE *file = tmpfile();
    fpos_t position;
    assert(fseek(file, far, SEEK_SET) == 0 && fgetpos(file, &position) == 0);
    assert(fwrite("far", 3, 1, file) == 1 && ftell(file) == far + 3);
    assert(fseek(file, -4, SEEK_END) == 0 && getc(file) == 0 && ftell(file) == far);
    assert(fseek(file, -far, SEEK_CUR) == 0 && ftell(file) == 0);
    assert(FAILS(fseek(file, -1, SEEK_CUR), -1, EINVAL) && FAILS(fseek(file, 0, 7), -1, EINVAL));
    assert(fsetpos(file, &position) == 0 && !strcmp(fgets(text, 64, file), "far"));
    assert(fclose(file) == 0);
}

static void buffering(void) {
    FILE *file = fopen("file", "w");
    setbuf(file, NULL);
    assert(fputc('a', file) == 'a' && file_holds("file", "a"));
    assert(setvbuf(file, NULL, _IOLBF, 0) == 0);
    assert(fputc('b', file) == 'b' && file_holds("file", "a"));
    assert(fputc('\n', file) == '\n' && file_holds("file", "ab\n"));
    assert(setvbuf(file, text, _IOFBF, sizeof text) == 0 && setvbuf(file, NULL, 9, 0) != 0);
    assert(fputs("c\n", file) >= 0 && file_holds("file", "ab\n"));
    assert(fflush(file) == 0 && file_holds("file", "ab\nc\n") && fclose(file) == 0);

    file = fopen("/dev/full", "w");
    assert(fputs("lost", file) >= 0 && FAILS(fflush(file), EOF, ENOSPC) && ferror(file));
    assert(fputs("lost", file) >= 0 && FAILS(fclose(file), EOF, ENOSPC));
}

static void reopening(void) {
    FILE *file = fopen("first", "w");
    assert(fputs("1", file) >= 0 && freopen("second", "w+", file) == file);
    assert(file_holds("first", "1") && fputs("2", file) >= 0);
    assert(freopen(NULL, "r", file) == file && fputc('x', file) == EOF);
    rewind(file);
    assert(getc(file) == '2');
    assert(FAILS(freopen("missing", "r", file), NULL, ENOENT) && FAILS(getc(file), EOF, EBADF));
    assert(FAILS(freopen(NULL, "w", fopen("first", "r")), NULL, EBADF));
}

static void stale_streams(void) {
    FILE *file = fopen("file", "w+");
    assert(fputs("x", file) >= 0 && fclose(file) == 0);
    assert(FAILS(fputc('x', file), EOF, EBADF) && FAILS(fgetc(file), EOF, EBADF));
    assert(FAILS(ftell(file), -1, EBADF) && FAILS(fflush(file), EOF, EBADF));
    assert(FAILS(fclose(file), EOF, EBADF));

    file = fopen("file", "w");
    FILE *other = fopen("file", "r");
    assert(other != file && close(fileno(file)) == 0 && fputs("x", file) >= 0);
    assert(FAILS(fclose(file), EOF, EBADF) && fclose(other) == 0);
}

static void names(void) {
    assert(rename("first", "second") == 0 && file_holds("second", "1"));
    assert(FAILS(rename("first", "second"), -1, ENOENT));
    assert(remove("second") == 0 && FAILS(remove("second"), -1, ENOENT));
    assert(mkdir("folder", 0700) == 0 && remove("folder") == 0);

    char name[L_tmpnam];
    assert(tmpnam(name) == name && strcmp(name, tmpnam(NULL)) != 0);
    assert(fclose(fopen(name, "wx")) == 0 && remove(name) == 0);
}

int main(void) {
    modes();
    lines_and_items();
    end_of_file_stays_until_cleared();
    pushback();
    positions_past_4_gib();
    buffering();
    reopening();
    stale_streams();
    names();
}
