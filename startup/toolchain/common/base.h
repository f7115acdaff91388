// What the driver and the link step share. Both are short-lived, so neither frees memory.
#ifndef STARTUP_TOOLCHAIN_COMMON_BASE_H
#define STARTUP_TOOLCHAIN_COMMON_BASE_H

#include <stdbool.h>
#include <stddef.h>

struct strings {
    const char **items; // NULL-terminated once anything was added
    size_t count;
};

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define FORMATS __attribute__((format(printf, 1, 2)))

FORMATS void report_error(const char *format, ...);
FORMATS __attribute__((noreturn)) void fatal(const char *format, ...);
FORMATS char *formatted(const char *format, ...);
void exit_after_errors(void);
// Text that errors start with, until it is set to NULL.
void set_error_place(const char *place);

#ifdef LANEC_CHECKED
enum { IS_CHECKED_BUILD = true };
#else
enum { IS_CHECKED_BUILD = false };
#endif
#define INVARIANT(condition)                                                                       \
    (!IS_CHECKED_BUILD || (condition)                                                              \
         ? (void)0                                                                                 \
         : fatal("invariant broken: %s, at %s:%d", #condition, __FILE__, __LINE__))

void *allocate(size_t count, size_t size);
// Makes room for item number `count` in an array that only this function has allocated.
void *grow(void *items, size_t count, size_t size);
void add_string(struct strings *list, const char *text);
// `words` ends in NULL, or is NULL.
void add_all(struct strings *list, const char *const *words);
#define ADD(list, ...) add_all(list, (const char *[]){__VA_ARGS__, NULL})

// The rest of `text` if it starts with `prefix`, else NULL.
const char *after_prefix(const char *text, const char *prefix);
bool is_one_of(const char *text, const char *const *choices, size_t count);

// The folder that lies `levels` above this executable.
char *folder_above_executable(unsigned levels);
// Each executable called `name` on PATH, in order.
struct strings find_on_path(const char *name);
// The file's bytes with a NUL after them, or NULL with errno set.
char *read_file(const char *path, size_t *size);
// The arguments after argv[0], with each @FILE replaced by the words in FILE.
struct strings expand_response_files(int argc, char **argv);

#endif
