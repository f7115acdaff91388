// Runs the cases of test/sim/instructions.txt, in one lane, in some and in a whole warp.
#include "test/sim/host/harness.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CASES = WORDS / 2, LONGEST_LINE = 256 };

struct test_case {
    char text[LONGEST_LINE];
    uint64_t expected;
};

// Which of the registers is the result, and how it is widened to %d0.
static const char *widening(const char *instructions) {
    static const char *const ways[][2] = {{"%d0", ""},
                                          {"%r0", "cvt.u64.u32 %d0, %r0;"},
                                          {"%h0", "cvt.u64.u16 %d0, %h0;"},
                                          {"%p0", "selp.u64 %d0, 1, 0, %p0;"}};
    size_t i = 0;
    while (!strstr(instructions, ways[i][0]))
        EXPECT(++i < COUNT(ways));
    return ways[i][1];
}

static void write_case(FILE *body, char *line, size_t index, struct test_case *written) {
    snprintf(written->text, sizeof written->text, "%s", line);
    char *inputs = strrchr(line, '|'), *result = strstr(line, "->"), *end;
    EXPECT(result);
    *inputs++ = *result = 0;
    written->expected = strtoull(result + 2, NULL, 0);
    for (unsigned i = 1; inputs[strspn(inputs, " ")]; i++, inputs = end) {
        uint64_t value = strtoull(inputs, &end, 0);
        EXPECT(end > inputs);
        fprintf(body, "mov.b64 %%d%u, 0x%" PRIx64 "; mov.b32 %%r%u, %u; mov.b16 %%h%u, %u;", i,
                value, i, (uint32_t)value, i, (uint16_t)value);
        fprintf(body, "setp.ne.b64 %%p%u, %%d%u, 0;\n", i, i);
    }
    const char *semicolon = strcmp(line + strlen(line) - 4, "; } ") ? ";" : "";
    fprintf(body, "%s%s %s st.u64 [%%mem+%zu], %%d0;\n", line, semicolon, widening(line),
            index * 8);
}

static size_t write_cases(FILE *body, struct test_case *cases) {
    FILE *file = fopen("test/sim/instructions.txt", "r");
    EXPECT(file);
    size_t count = 0;
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, file);) {
        if (line[0] == '#' || line[0] == '\n')
            continue;
        EXPECT(count < MOST_CASES && strchr(line, '|'));
        write_case(body, line, count, &cases[count]);
        count++;
    }
    fclose(file);
    return count;
}

static void cases_give_their_values(const void *threads) {
    static struct test_case cases[MOST_CASES];
    char *text;
    size_t size, wrong = 0;
    FILE *body = open_memstream(&text, &size);
    size_t count = write_cases(body, cases);
    fclose(body);
    open_gpu();
    const uint32_t *words = run(load_kernel("", text), 1, *(const unsigned *)threads);
    free(text);
    for (size_t i = 0; i < count; i++) {
        uint64_t found = words[2 * i] | (uint64_t)words[2 * i + 1] << 32;
        if (found != cases[i].expected && ++wrong)
            fprintf(stderr, "0x%" PRIx64 " from %s", found, cases[i].text);
    }
    EXPECT(count > 0 && wrong == 0);
}

void test_instructions(void) {
    check_seeds("instructions give their values in one lane", 0, cases_give_their_values,
                &(unsigned){1});
    check_seeds("instructions give their values in five lanes", 0, cases_give_their_values,
                &(unsigned){5});
    check_seeds("instructions give their values in a warp", 1, cases_give_their_values,
                &(unsigned){32});
}
