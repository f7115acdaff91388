// build: compact
#define _GNU_SOURCE 1
#include <err.h>
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// One call prints the whole line, so that the lines of many threads stay apart.
__attribute__((noinline)) static void report(bool with_cause, const char *format,
                                             va_list arguments) {
    int error = errno;
    char *message = NULL;
    if (format && vasprintf(&message, format, arguments) < 0)
        message = NULL;
    fprintf(stderr, "%s: %s%s%s\n", program_invocation_short_name,
            message  ? message
            : format ? format
                     : "",
            format && with_cause ? ": " : "", with_cause ? strerror(error) : "");
    free(message);
    errno = error;
}

void vwarn(const char *format, va_list arguments) {
    report(true, format, arguments);
}

void vwarnx(const char *format, va_list arguments) {
    report(false, format, arguments);
}

void verr(int status, const char *format, va_list arguments) {
    report(true, format, arguments);
    exit(status);
}

void verrx(int status, const char *format, va_list arguments) {
    report(false, format, arguments);
    exit(status);
}

void warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vwarn(format, arguments);
    va_end(arguments);
}

void warnx(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vwarnx(format, arguments);
    va_end(arguments);
}

void err(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    verr(status, format, arguments);
}

void errx(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    verrx(status, format, arguments);
}
