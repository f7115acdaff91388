#include "scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SAMPLES = 12, BOUNCES = 5, MAX_SIDE = 32768 };

typedef struct {
    float x, y, z;
} Vector;

typedef struct {
    Vector origin, direction;
} Ray;

// Each rests on the floor.
typedef struct {
    float x, z, radius, mirror;
    Vector colour;
} Ball;

static const Ball balls[] = {
    {0.0F, 0.4F, 1.0F, 0.85F, {0.9F, 0.9F, 0.95F}},
    {-2.1F, -0.1F, 0.7F, 0.05F, {0.85F, 0.05F, 0.04F}},
    {2.0F, -0.3F, 0.65F, 0.05F, {0.02F, 0.25F, 0.85F}},
    {-0.95F, -1.5F, 0.36F, 0.7F, {1.0F, 0.66F, 0.18F}},
    {0.85F, -1.7F, 0.3F, 0.05F, {0.05F, 0.6F, 0.25F}},
    {3.5F, 2.4F, 0.8F, 0.7F, {0.95F, 0.5F, 0.35F}},
    {-4.2F, 3.2F, 0.8F, 0.05F, {0.35F, 0.1F, 0.65F}},
};

static Vector scale(Vector a, float factor) {
    return (Vector){a.x * factor, a.y * factor, a.z * factor};
}

// a + b * factor
static Vector advance(Vector a, Vector b, float factor) {
    return (Vector){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static Vector mix(Vector a, Vector b, float share_of_b) {
    return advance(scale(a, 1 - share_of_b), b, share_of_b);
}

static Vector tint(Vector a, Vector b) {
    return (Vector){a.x * b.x, a.y * b.y, a.z * b.z};
}

static float dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vector unit(Vector a) {
    return scale(a, 1 / sqrtf(dot(a, a)));
}

static Vector from_centre(const Ball *ball, Vector point) {
    return (Vector){point.x - ball->x, point.y - ball->radius, point.z - ball->z};
}

// The first ball that the ray meets within *distance, which it then shortens.
static const Ball *first_ball(Ray ray, float *distance) {
    const Ball *first = NULL;
    for (const Ball *ball = balls; ball < balls + sizeof balls / sizeof *balls; ball++) {
        Vector offset = from_centre(ball, ray.origin);
        float nearest = -dot(offset, ray.direction);
        float depth_squared = nearest * nearest - dot(offset, offset) + ball->radius * ball->radius;
        if (nearest <= 0 || depth_squared <= 0)
            continue;
        float entry = nearest - sqrtf(depth_squared);
        if (entry < *distance) {
            *distance = entry;
            first = ball;
        }
    }
    return first;
}

static Vector sky(Vector direction, Vector sun) {
    float low = 1 / (1 + 9 * fabsf(direction.y));
    Vector colour = mix((Vector){0.03F, 0.12F, 0.42F}, (Vector){1.2F, 0.62F, 0.36F}, low * low);
    float glare = 1 / (1 + 400 * (1 - dot(direction, sun)));
    return advance(colour, (Vector){9, 7.5F, 6}, 4 * glare * glare);
}

// What a matt surface receives: the sun unless it is hidden, and the sky less what balls cover.
static Vector light_at(Vector point, Vector normal, Vector sun) {
    float open_sky = 0.65F + 0.35F * normal.y, distance = INFINITY;
    for (const Ball *ball = balls; ball < balls + sizeof balls / sizeof *balls; ball++) {
        Vector offset = from_centre(ball, point);
        float facing = fmaxf(0, -dot(unit(offset), normal));
        open_sky *= 1 - facing * ball->radius * ball->radius / dot(offset, offset);
    }
    float sunlight = first_ball((Ray){point, sun}, &distance) ? 0 : fmaxf(0, dot(normal, sun));
    return advance(scale((Vector){0.3F, 0.33F, 0.48F}, open_sky), (Vector){1.35F, 1.0F, 0.7F},
                   sunlight);
}

static Vector floor_colour(Vector point) {
    float tile =
        floorf(0.8F * point.x + 0.45F * point.z) + floorf(0.8F * point.z - 0.45F * point.x);
    return floorf(tile / 2) * 2 == tile ? (Vector){0.75F, 0.72F, 0.68F}
                                        : (Vector){0.1F, 0.11F, 0.14F};
}

static Vector trace(Ray ray, Vector sun) {
    Vector colour = {0, 0, 0}, share = {1, 1, 1};
    for (int bounce = 0; bounce < BOUNCES; bounce++) {
        float distance = ray.direction.y < 0 ? -ray.origin.y / ray.direction.y : INFINITY;
        const Ball *ball = first_ball(ray, &distance);
        if (isinf(distance))
            return advance(colour, tint(share, sky(ray.direction, sun)), 1);

        Vector point = advance(ray.origin, ray.direction, distance);
        Vector normal = ball ? unit(from_centre(ball, point)) : (Vector){0, 1, 0};
        Vector surface = ball ? ball->colour : floor_colour(point);
        float mirror = ball ? ball->mirror : 0.06F;
        float facing = -dot(ray.direction, normal), grazing = (1 - facing) * (1 - facing);
        float reflected = mirror + (1 - mirror) * grazing * grazing * grazing;

        Vector matt = tint(surface, light_at(point, normal, sun));
        colour = advance(colour, tint(share, matt), 1 - reflected);
        share = scale(tint(share, mix((Vector){1, 1, 1}, surface, mirror)), reflected);
        ray = (Ray){point, advance(ray.direction, normal, 2 * facing)};
    }
    return colour;
}

// Numbers in [-0.5, 0.5) that fall evenly, for an irrational step.
static float spread(int sample, float step) {
    float position = (float)sample * step;
    return position - floorf(position) - 0.5F;
}

static unsigned char to_byte(float light) {
    return (unsigned char)(255 * powf(1 - expf(-1.5F * light), 1 / 1.9F));
}

void render_pixel(const Picture *picture, long pixel) {
    int column = (int)(pixel % picture->width), row = (int)(pixel / picture->width);
    float width = (float)picture->width, height = (float)picture->height;
    Vector colour = {0, 0, 0};
    for (int sample = 0; sample < SAMPLES; sample++) {
        float u = spread(sample, 0.754878F), v = spread(sample, 0.569840F);
        float right = ((float)column + u) / width - 0.5F,
              up = (height / 2 - (float)row + v) / width;
        Ray ray = {{0, 1.45F, -7}, unit((Vector){right, up - 0.11F, 1})};
        Vector sun = unit((Vector){-0.7F + 0.1F * v, 0.62F + 0.1F * u, -0.45F});
        colour = advance(colour, trace(ray, sun), 1.0F / (float)SAMPLES);
    }
    unsigned char *bytes = picture->pixels + 3 * pixel;
    bytes[0] = to_byte(colour.x);
    bytes[1] = to_byte(colour.y);
    bytes[2] = to_byte(colour.z);
}

static int side(const char *text) {
    char *end;
    long length = strtol(text, &end, 10);
    return *end || length < 1 || length > MAX_SIDE ? 0 : (int)length;
}

Picture new_picture(int argc, char **argv) {
    if (argc != 4 || !side(argv[1]) || !side(argv[2])) {
        fprintf(stderr, "usage: %s WIDTH HEIGHT FILE.ppm, with sides from 1 to %d\n", argv[0],
                MAX_SIDE);
        exit(2);
    }
    Picture picture = {side(argv[1]), side(argv[2]), argv[3], NULL};
    picture.pixels = malloc(3 * (size_t)picture.width * (size_t)picture.height);
    if (!picture.pixels) {
        perror(argv[0]);
        exit(1);
    }
    return picture;
}

int save_picture(const Picture *picture) {
    FILE *file = fopen(picture->path, "wb");
    if (file) {
        fprintf(file, "P6\n%d %d\n255\n", picture->width, picture->height);
        fwrite(picture->pixels, 3 * (size_t)picture->width, (size_t)picture->height, file);
        int failed = ferror(file);
        if (fclose(file) == 0 && !failed)
            return 0;
    }
    perror(picture->path);
    return 1;
}
