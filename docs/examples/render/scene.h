// A small ray tracer, in plain C that knows nothing of GPUs.
#ifndef SCENE_H
#define SCENE_H

typedef struct {
    int width, height;
    const char *path;
    unsigned char *pixels;
} Picture;

// Takes WIDTH HEIGHT FILE from the command line. Exits if they are wrong.
Picture new_picture(int argc, char **argv);

// Each pixel is independent of the others.
void render_pixel(const Picture *picture, long pixel);

// Writes a PPM file. Returns an exit status.
int save_picture(const Picture *picture);

#endif
