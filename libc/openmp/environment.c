#include "libc/ctype/ascii.h"
#include "libc/internal/exit.h"
#include "libc/openmp/state.h"
#include <limits.h>
#include <omp.h>
#include <stdlib.h>

struct environment_settings __lanec_omp_environment;

static const char *after_spaces(const char *text) {
    while (ascii_is_space(*text))
        text++;
    return text;
}

// Passes the word, in either case, if it comes next.
static bool take(const char **text, const char *word) {
    const char *next = after_spaces(*text);
    for (; *word; word++, next++)
        if ((*next | ' ') != *word)
            return false;
    *text = next;
    return true;
}

// Zero if none comes next.
static uint32_t take_count(const char **text) {
    uint64_t count = 0;
    for (*text = after_spaces(*text); **text >= '0' && **text <= '9' && count <= INT_MAX; ++*text)
        count = 10 * count + (uint64_t)(**text - '0');
    return count <= INT_MAX ? (uint32_t)count : 0;
}

// Nested regions have one thread, so only the first number of a list counts.
static bool read_count(const char *text, uint32_t *count) {
    return (*count = take_count(&text)) && (take(&text, ",") || !*after_spaces(text));
}

static bool read_choice(const char *text, uint8_t *choice) {
    *choice = take(&text, "true") ? CHOSEN_YES : take(&text, "false") ? CHOSEN_NO : AS_ENVIRONMENT;
    return *choice && !*after_spaces(text);
}

static bool read_schedule(const char *text, struct settings *settings) {
    uint32_t modifier = take(&text, "monotonic:") ? omp_sched_monotonic : 0;
    if (!modifier)
        take(&text, "nonmonotonic:");
    uint32_t kind = take(&text, "static")    ? omp_sched_static
                    : take(&text, "dynamic") ? omp_sched_dynamic
                    : take(&text, "guided")  ? omp_sched_guided
                    : take(&text, "auto")    ? omp_sched_auto
                                             : 0;
    settings->schedule = modifier | kind;
    return kind && (!take(&text, ",") || (settings->chunk = (int32_t)take_count(&text))) &&
           !*after_spaces(text);
}

__attribute__((noinline)) static const char *variable(const char *name) {
    const char *text = getenv(name);
    return text && *text ? text : NULL;
}

__attribute__((constructor(101))) static void read_environment(void) {
    struct settings *settings = &__lanec_omp_environment.settings;
    uint8_t cancels = CHOSEN_NO;
    const char *text;
    if ((text = variable("OMP_NUM_THREADS")) && !read_count(text, &settings->threads))
        __lanec_fatal("OMP_NUM_THREADS must be a positive number");
    if ((text = variable("OMP_THREAD_LIMIT")) && !read_count(text, &settings->thread_limit))
        __lanec_fatal("OMP_THREAD_LIMIT must be a positive number");
    if ((text = variable("OMP_SCHEDULE")) && !read_schedule(text, settings))
        __lanec_fatal("OMP_SCHEDULE must be static, dynamic, guided or auto, and may end in a "
                      "comma and a positive number");
    if ((text = variable("OMP_DYNAMIC")) && !read_choice(text, &settings->is_dynamic))
        __lanec_fatal("OMP_DYNAMIC must be true or false");
    if ((text = variable("OMP_CANCELLATION")) && !read_choice(text, &cancels))
        __lanec_fatal("OMP_CANCELLATION must be true or false");
    __lanec_omp_environment.wants_cancellation = cancels == CHOSEN_YES;
}
