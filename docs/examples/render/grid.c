#include <lanec/gpu.h>
#include <stdlib.h>

#include "scene.h"

static Picture picture;

// One thread runs this, before any enters main.
__attribute__((constructor)) static void set_up(int argc, char **argv) {
    picture = new_picture(argc, argv);
}

// Every thread runs this.
int main(void) {
    long pixels = (long)picture.width * picture.height;
    long threads = (long)lanec_thread_count();
    for (long pixel = (long)lanec_thread_index(); pixel < pixels; pixel += threads)
        render_pixel(&picture, pixel);
}

// One thread runs this, after all have left main.
__attribute__((destructor)) static void finish(void) {
    if (picture.pixels && save_picture(&picture) != 0)
        _Exit(1);
}
