// The `// name: value` lines at the top of a test.
#include "loader/conformance/settings.h"
#include "loader/conformance/suite.h"
#include "loader/failure.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_STATUS = 255 };

static bool read_run(const char *text, void *field) {
    struct test *test = field;
    struct words words = {};
    bool was_split = split_words(text, &words);
    test->runs = resize(test->runs, test->run_count + 1, sizeof *test->runs);
    struct run *run = &test->runs[test->run_count++];
    *run = (struct run){.text = format("%s", text)};
    struct words *part = &run->options;
    for (size_t i = 0; i < words.count; i++)
        if (part == &run->options && !strcmp(words.at[i], "--"))
            part = &run->arguments;
        else
            add_word(part, words.at[i]);
    free_words(&words);
    return was_split;
}

static bool read_status(const char *text, void *field) {
    return (read_index(text, field) && *(uint32_t *)field <= LARGEST_STATUS) ||
           fail("expected a status from 0 to %d", LARGEST_STATUS);
}

static bool read_stderr(const char *text, void *field) {
    add_word(field, text);
    return *text || fail("expected the text that must appear");
}

static bool read_origin(const char *text, void *field) {
    *(char **)field = format("%s", text);
    return true;
}

// A kept copy starts with the levels it was built at, which outrank those of its source.
static bool read_own_levels(const char *text, void *field) {
    struct test *test = field;
    return (test->kept_from && test->levels.count) || read_levels(text, &test->levels);
}

static const struct directive {
    const char *name;
    value_reader *read;
    size_t offset;
} directives[] = {
    {"run", read_run, 0},
    {"opt", read_own_levels, 0},
    {"status", read_status, offsetof(struct test, status)},
    {"stderr", read_stderr, offsetof(struct test, stderr_texts)},
    {"flags", read_flags, offsetof(struct test, flags)},
    {"plugin", read_flags, offsetof(struct test, plugins)},
    {"targets", read_targets, offsetof(struct test, targets)},
    {"seeds", read_count, offsetof(struct test, seeds)},
    {"kept-from", read_origin, offsetof(struct test, kept_from)},
};

// A comment that starts with no directive's name is prose.
static bool read_comment(const char *text, struct test *test) {
    text += strspn(text, " \t");
    for (size_t i = 0; i < sizeof directives / sizeof *directives; i++) {
        const struct directive *directive = &directives[i];
        size_t length = strlen(directive->name);
        if (strncmp(text, directive->name, length) || text[length] != ':')
            continue;
        const char *value = text + length + 1 + strspn(text + length + 1, " \t");
        return directive->read(value, (char *)test + directive->offset) ||
               fail("%s: %s", text, failure());
    }
    return true;
}

// The text of a line that is one /* comment */, as C89 must write its directives; or NULL.
static char *inside_block_comment(char *line) {
    char *end = strstr(line, "*/");
    if (strncmp(line, "/* ", 3) || !end || end[2])
        return NULL;
    while (end[-1] == ' ')
        end--;
    *end = '\0';
    return line + 2;
}

static bool read_leading_comments(char *rest, struct test *test) {
    bool in_block = false;
    char *line;
    for (int number = 1; (line = next_line(&rest)); number++) {
        const char *comment = !strncmp(line, "//", 2) ? line + 2 : inside_block_comment(line);
        if (comment && !in_block) {
            if (!read_comment(comment, test))
                return fail("%s:%d: %s", test->path, number, failure());
        } else if (in_block || !strncmp(line, "/*", 2)) {
            in_block = !strstr(line, "*/");
        } else if (*line && *line != '#') {
            break;
        }
    }
    return true;
}

bool read_directives(struct test *test) {
    struct bytes source;
    bool understood = read_file(test->path, &source);
    if (understood) {
        normalise_text(&source);
        understood = read_leading_comments(source.data, test);
        free(source.data);
    }
    if (!test->run_count)
        read_run("", test);
    if (!test->levels.count)
        add_word(&test->levels, "-O2");
    return understood;
}
