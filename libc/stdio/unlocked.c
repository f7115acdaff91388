// The functions of one byte skip the lock. For the others it is a small part of the cost.
#include "libc/stdio/stream.h"

int getc_unlocked(FILE *stream) {
    return stream_get_byte(stream);
}

int fgetc_unlocked(FILE *stream) {
    return stream_get_byte(stream);
}

int getchar_unlocked(void) {
    return stream_get_byte(stdin);
}

int putc_unlocked(int character, FILE *stream) {
    if (__builtin_expect(stream->write_next < stream->write_end, true))
        return *stream->write_next++ = (unsigned char)character;
    return stream_put_byte(stream, (unsigned char)character);
}

int fputc_unlocked(int character, FILE *stream) {
    return putc_unlocked(character, stream);
}

int putchar_unlocked(int character) {
    return putc_unlocked(character, stdout);
}

char *fgets_unlocked(char *restrict line, int capacity, FILE *restrict stream) {
    return fgets(line, capacity, stream);
}

int fputs_unlocked(const char *restrict text, FILE *restrict stream) {
    return fputs(text, stream);
}

size_t fread_unlocked(void *restrict items, size_t size, size_t count, FILE *restrict stream) {
    return fread(items, size, count, stream);
}

size_t fwrite_unlocked(const void *restrict items, size_t size, size_t count,
                       FILE *restrict stream) {
    return fwrite(items, size, count, stream);
}

int fflush_unlocked(FILE *stream) {
    return fflush(stream);
}

void clearerr_unlocked(FILE *stream) {
    clearerr(stream);
}

int feof_unlocked(FILE *stream) {
    return feof(stream);
}

int ferror_unlocked(FILE *stream) {
    return ferror(stream);
}

int fileno_unlocked(FILE *stream) {
    return fileno(stream);
}
