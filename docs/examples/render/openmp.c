#include "scene.h"

int main(int argc, char **argv) {
    Picture picture = new_picture(argc, argv);
    long pixels = (long)picture.width * picture.height;
#pragma omp parallel for
    for (long pixel = 0; pixel < pixels; pixel++)
        render_pixel(&picture, pixel);
    return save_picture(&picture);
}
