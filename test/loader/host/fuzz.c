// fuzz ROUNDS IMAGE...: seeded damage to images and command lines, under the sanitizers.
// Whatever is accepted must be usable, and whatever is not must have a reason.
#include "loader/elf.h"
#include "loader/failure.h"
#include "loader/options.h"
#include "test/tap.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 6, MOST_CHANGES = 8, HEADER_BYTES = 64, TABLE_BYTES = 1024 };

struct census {
    long accepted, refused, wrong;
};

static size_t below(size_t limit) {
    return (size_t)random() % limit;
}

static void count(struct census *census, bool accepted, bool usable) {
    census->accepted += accepted;
    census->refused += !accepted;
    census->wrong += accepted ? !usable : !*failure() || strchr(failure(), '\n');
    forget_failure();
}

static bool is_healthy(struct census census) {
    printf("# %ld accepted, %ld refused\n", census.accepted, census.refused);
    return census.accepted && census.refused && !census.wrong;
}

// Offsets and counts are in the first and last bytes, so those get most of the damage.
static void damage(char *bytes, size_t size) {
    static const char telling[] = "\0\1\x7f\x80\xff\xbf{}()\"\\/*\n";
    size_t places[] = {below(size), below(HEADER_BYTES) % size,
                       size - 1 - below(TABLE_BYTES) % size};
    size_t at = places[below(3)], length = below(2) ? 1 : 8;
    int value = below(2) ? telling[below(sizeof telling)] : (int)below(256);
    memset(bytes + at, value, length < size - at ? length : size - at);
}

static void try_image(const struct image *original, struct census *census) {
    struct image image = {.size = below(4) ? original->size : below(original->size)};
    image.bytes = calloc(image.size + 1, 1);
    memcpy(image.bytes, original->bytes, image.size);
    for (size_t changes = below(MOST_CHANGES); changes && image.size; changes--)
        damage(image.bytes, image.size);
    bool accepted = identify_image(&image);
    char descriptor[64];
    if (accepted && image.kind == IMAGE_CODE_OBJECT)
        elf_read_symbol(&image, "_start.kd", descriptor, sizeof descriptor);
    count(census, accepted, *image.gpu && memchr(image.gpu, '\0', sizeof image.gpu));
    free(image.bytes);
}

static char *make_word(void) {
    static const char *const pieces[] = {"--threads",
                                         "--blocks-z",
                                         "--heap",
                                         "--stack",
                                         "--timeout",
                                         "--seed",
                                         "--backend",
                                         "--device",
                                         "--plugin",
                                         "--ports",
                                         "--trace",
                                         "--",
                                         "-",
                                         "=",
                                         "",
                                         "0",
                                         "1",
                                         "4294967295",
                                         "18446744073709551615",
                                         "K",
                                         "iB",
                                         "T",
                                         "sim",
                                         "1e400",
                                         "nan",
                                         "%n",
                                         "\n",
                                         "\xff"};
    size_t choices = sizeof pieces / sizeof *pieces;
    char word[80] = "";
    for (size_t parts = below(2) ? 1 : 1 + below(3); parts; parts--)
        strcat(word, pieces[below(choices)]);
    return strdup(word);
}

static void try_command_line(struct census *census) {
    size_t length = below(MOST_WORDS + 1);
    char **words = calloc(length + 1, sizeof *words);
    for (size_t i = 0; i < length; i++)
        words[i] = make_word();
    struct options options;
    bool accepted = parse_options(words, &options);
    count(census, accepted,
          accepted && *options.program && volume(options.grid.threads) > 0 &&
              volume(options.grid.blocks) > 0 && options.timeout >= 0);
    for (size_t i = 0; i < length; i++)
        free(words[i]);
    free(words);
    free(options.plugins.words);
}

int main(int argc, char **argv) {
    long rounds = argc > 1 ? atol(argv[1]) : 0;
    struct census census = {};
    for (long round = 0; round < rounds; round++)
        try_command_line(&census);
    tap_check(is_healthy(census), "command lines");

    for (int i = 2; i < argc; i++) {
        struct image original;
        bool was_read = read_image(argv[i], &original);
        census = (struct census){};
        for (long round = 0; was_read && round < rounds; round++)
            try_image(&original, &census);
        tap_check(is_healthy(census), argv[i]);
        free(original.bytes);
    }
    return tap_finish();
}
