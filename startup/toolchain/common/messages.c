#include "startup/toolchain/common/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static bool failed;
static const char *error_place;

void set_error_place(const char *place) {
    error_place = place;
}

static void print_error(const char *format, va_list arguments) {
    fputs("lanec: error: ", stderr);
    if (error_place)
        fprintf(stderr, "%s: ", error_place);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    failed = true;
}

void report_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
}

void fatal(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_error(format, arguments);
    va_end(arguments);
    quick_exit(1); // LLVM's destructors are not safe from inside its error handlers
}

void exit_after_errors(void) {
    if (failed)
        quick_exit(1);
}
