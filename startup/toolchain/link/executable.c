// An executable is a shell script that runs lanec-run on itself, and then the image.
#include "startup/toolchain/link/link.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

// The lanec-run on PATH comes first, so that the file also runs where lanec lies elsewhere.
static void print_script(FILE *stream) {
    fputs("#!/bin/sh\nexec \"$(command -v lanec-run || printf %s '", stream);
    for (const char *next = folder_above_executable(4); *next; next++)
        fprintf(stream, *next == '\'' ? "'\\''" : "%c", *next);
    fputs("/bin/lanec-run')\" -- \"$0\" \"$@\"" LANEC_SCRIPT_END, stream);
}

void deliver_image(const char *path, const char *output, bool is_executable) {
    size_t image_size, size;
    char *image = read_file(path, &image_size), *bytes;
    FILE *whole = open_memstream(&bytes, &size);
    if (!image || !whole)
        fatal("cannot read %s: %s", path, strerror(errno));
    if (is_executable)
        print_script(whole);
    if (fwrite(image, 1, image_size, whole) != image_size || fclose(whole) != 0)
        fatal("out of memory");
    if (strcmp(output, "-") != 0)
        write_file(output, bytes, size);
    else if (fwrite(bytes, 1, size, stdout) != size || fflush(stdout) != 0)
        fatal("cannot write to stdout: %s", strerror(errno));
}
