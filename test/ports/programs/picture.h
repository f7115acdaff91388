#ifndef TEST_PORTS_PROGRAMS_PICTURE_H
#define TEST_PORTS_PROGRAMS_PICTURE_H

enum { WIDTH = 61, HEIGHT = 40, CHANNELS = 3 };

// Gradients, flat areas and noise, so that each way of coding a pixel is used.
static inline const unsigned char *test_picture(void) {
    static unsigned char pixels[HEIGHT][WIDTH][CHANNELS];
    for (unsigned y = 0; y < HEIGHT; y++)
        for (unsigned x = 0; x < WIDTH; x++)
            for (unsigned channel = 0; channel < CHANNELS; channel++) {
                unsigned kinds[] = {x + y * channel, 90 * channel,
                                    (x * y + channel) * 2654435761U >> 24};
                pixels[y][x][channel] = (unsigned char)kinds[(x / 16 + y / 16) % 3];
            }
    return **pixels;
}

#endif
