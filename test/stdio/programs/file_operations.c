// usage: file_operations FIRST_SEED SEEDS OPERATIONS LARGEST_TRANSFER [-v]
// Runs random operations on a FILE, and prints a digest of each seed's results; with -v, of each
// operation's. It keeps to what C and POSIX define, so every C library must print the same.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DATA_SIZE = 2 << 20, PATTERN_SIZE = 1021, SAMPLES = 16 };
enum direction { EITHER, INPUT, OUTPUT };

static const char path[] = "operations.data";
static char pattern[DATA_SIZE + PATTERN_SIZE], received[DATA_SIZE];
static uint64_t random_state, digest;
static uint32_t largest_transfer;

static struct {
    FILE *file;
    enum direction allowed, latest;
    bool has_pushback, has_position;
    fpos_t position;
} stream;

static uint32_t random_below(uint32_t limit) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((random_state >> 32) * limit >> 32);
}

// Mostly small, and now and then of any size.
static uint32_t random_size(void) {
    uint32_t limit = random_below(16) ? 600 : largest_transfer;
    return random_below(1 + (limit >> random_below(12)));
}

static void note(long value) {
    digest = (digest ^ (uint64_t)value) * 0x9e3779b97f4a7c15u;
    digest ^= digest >> 29;
}

static void note_bytes(const char *bytes, size_t size) {
    note((long)size);
    for (size_t i = 0; i < size; i += 1 + size / SAMPLES)
        note(bytes[i] & 0xff);
    if (size)
        note(bytes[size - 1] & 0xff);
}

static void seek_to(long offset, int origin) {
    if (origin == SEEK_CUR && stream.has_pushback) { // glibc 2.36 gets this wrong.
        offset += ftell(stream.file);
        origin = SEEK_SET;
    }
    note(fseek(stream.file, offset, origin));
    stream.latest = EITHER;
    stream.has_pushback = false;
}

static FILE *turned_to(enum direction direction) {
    if (stream.latest != EITHER && stream.latest != direction)
        seek_to(0, SEEK_CUR);
    stream.latest = direction;
    return stream.file;
}

static void get_bytes(void) {
    for (uint32_t count = 1 + random_below(8); count; count--)
        note(fgetc(turned_to(INPUT)));
}

static void put_bytes(void) {
    for (uint32_t count = 1 + random_below(8); count; count--)
        note(fputc((int)random_below(256), turned_to(OUTPUT)));
}

static void read_items(void) {
    size_t size = random_size();
    note_bytes(received, fread(received, 1, size, turned_to(INPUT)));
}

static void write_items(void) {
    size_t item_size = 1 + random_below(3), count = random_size() / item_size;
    note((long)fwrite(pattern + random_below(PATTERN_SIZE), item_size, count, turned_to(OUTPUT)));
}

static void get_string(void) {
    char *line = fgets(received, 2 + (int)random_below(200), turned_to(INPUT));
    note_bytes(line, line ? strlen(line) : 0);
}

static void put_string(void) {
    note(fputs(random_below(2) ? " 1234 " : "a line\n", turned_to(OUTPUT)) >= 0);
}

static void get_delimited(void) {
    static char *line;
    static size_t capacity;
    ssize_t size = getdelim(&line, &capacity, random_below(2) ? '\n' : '\0', turned_to(INPUT));
    note_bytes(line, size < 0 ? 0 : (size_t)size);
}

static void print(void) {
    int width = (int)random_below(1 + (600 >> random_below(8)));
    note(fprintf(turned_to(OUTPUT), "%*u\n", width, random_below(100000)));
}

static void scan(void) {
    int used = 0;
    memset(received, 0, 8);
    note(fscanf(turned_to(INPUT), " %7[0-9a-z]%n", received, &used) == 1);
    note(used);
    note_bytes(received, 8);
}

static void push_back(void) {
    int byte = fgetc(turned_to(INPUT));
    if (byte != EOF)
        note(ungetc(random_below(2) ? byte : (int)random_below(256), stream.file));
    stream.has_pushback |= byte != EOF;
}

static void seek(void) {
    long distance = random_size(), here = ftell(stream.file);
    uint32_t kind = random_below(5);
    if (kind == 0)
        seek_to(distance, SEEK_SET);
    else if (kind == 1)
        seek_to(-(distance < here ? distance : here), SEEK_CUR);
    else if (kind == 2)
        seek_to(here + distance % 64, SEEK_SET);
    else
        seek_to(0, kind == 3 ? SEEK_END : SEEK_SET);
}

static void tell(void) {
    note(ftell(stream.file));
}

static void save_or_restore_position(void) {
    if (stream.has_position && random_below(2)) {
        note(fsetpos(stream.file, &stream.position));
        stream.latest = EITHER;
        stream.has_pushback = false;
    } else {
        stream.has_position = fgetpos(stream.file, &stream.position) == 0;
    }
}

// Libraries differ on what fflush does to pushback.
static void flush(void) {
    if (!stream.has_pushback)
        note(fflush(stream.file));
    if (stream.latest == OUTPUT)
        stream.latest = EITHER;
}

static void clear(void) {
    clearerr(stream.file);
}

static void open_stream(const char *mode) {
    static const int bufferings[] = {_IOFBF, _IOLBF, _IONBF};
    bool reuses = stream.file && random_below(2);
    if (stream.file && !reuses)
        note(fclose(stream.file));
    FILE *file = reuses ? freopen(path, mode, stream.file) : fopen(path, mode);
    memset(&stream, 0, sizeof stream);
    stream.file = file;
    if (!strchr(mode, '+'))
        stream.allowed = *mode == 'r' ? INPUT : OUTPUT;
    uint32_t buffering = random_below(8);
    // With no buffer, a line of megabytes is as many system calls.
    if (buffering < (largest_transfer > 100000 ? 2 : 3))
        note(setvbuf(file, NULL, bufferings[buffering], random_size()));
}

static void reopen(void) {
    static const char *const modes[] = {"r", "r+", "r+", "rb+", "w", "w+", "a", "a+"};
    if (random_below(4) == 0)
        open_stream(modes[random_below(8)]);
}

#define OPERATION(function, direction) {#function, function, direction}

static const struct operation {
    const char *name;
    void (*run)(void);
    enum direction direction;
} operations[] = {
    OPERATION(get_bytes, INPUT),     OPERATION(put_bytes, OUTPUT),
    OPERATION(read_items, INPUT),    OPERATION(write_items, OUTPUT),
    OPERATION(get_string, INPUT),    OPERATION(put_string, OUTPUT),
    OPERATION(get_delimited, INPUT), OPERATION(print, OUTPUT),
    OPERATION(scan, INPUT),          OPERATION(push_back, INPUT),
    OPERATION(seek, EITHER),         OPERATION(seek, EITHER),
    OPERATION(tell, EITHER),         OPERATION(save_or_restore_position, EITHER),
    OPERATION(flush, EITHER),        OPERATION(clear, EITHER),
    OPERATION(reopen, EITHER),
};

static const struct operation *random_operation(void) {
    const struct operation *operation;
    do
        operation = &operations[random_below(sizeof operations / sizeof *operations)];
    while (stream.allowed != EITHER && operation->direction != EITHER &&
           operation->direction != stream.allowed);
    return operation;
}

static void note_whole_file(void) {
    open_stream("r");
    for (size_t size; (size = fread(received, 1, 4096, stream.file));) {
        memset(received + size, 0, sizeof(long));
        note((long)size);
        for (size_t i = 0; i < size; i += sizeof(long)) {
            long word;
            memcpy(&word, received + i, sizeof word);
            note(word);
        }
    }
    note(fclose(stream.file));
    stream.file = NULL;
}

static void run_seed(long seed, long count, bool is_verbose) {
    random_state = (uint64_t)seed * 0x9e3779b97f4a7c15u;
    digest = 0;
    open_stream("w+");
    for (long i = 0; i < count; i++) {
        const struct operation *operation = random_operation();
        operation->run();
        note(!!feof(stream.file) + 2 * !!ferror(stream.file));
        if (is_verbose)
            printf("%ld %s %lx\n", i, operation->name, (unsigned long)digest);
    }
    note_whole_file();
    printf("seed %ld: %lx\n", seed, (unsigned long)digest);
}

int main(int argc, char **argv) {
    long first = atol(argv[1]);
    largest_transfer = (uint32_t)atol(argv[4]);
    for (uint32_t i = 0; i < largest_transfer + 600 + PATTERN_SIZE; i++)
        pattern[i] = i % PATTERN_SIZE % 97 ? (char)('0' + i % PATTERN_SIZE % 75) : '\n';
    for (long seed = first; seed < first + atol(argv[2]); seed++)
        run_seed(seed, atol(argv[3]), argc > 5);
    return 0;
}
