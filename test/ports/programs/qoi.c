// Writes a picture as QOI and reads it back.
#define QOI_IMPLEMENTATION
#include <assert.h>
#include <qoi.h>

#include "picture.h"

int main(void) {
    const unsigned char *pixels = test_picture();
    qoi_desc format = {WIDTH, HEIGHT, CHANNELS, QOI_SRGB};
    printf("%d bytes\n", qoi_write("out.qoi", pixels, &format));
    void *decoded = qoi_read("out.qoi", &format, 0);
    assert(decoded && memcmp(decoded, pixels, WIDTH * HEIGHT * CHANNELS) == 0);
    printf("%u x %u x %d\n", format.width, format.height, format.channels);
}
