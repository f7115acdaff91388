// Threads share one input and one output, through several functions at once. Each call is atomic,
// so every record is read once and written whole.
// run: --blocks 3 --threads 5
// run: --blocks 1 --threads 66
// seeds: 5
#include <assert.h>
#include <lanec/gpu.h>
#include <stdio.h>
#include <string.h>

enum { RECORDS = 72, RECORD_SIZE = 8, MARK = '.' };

static FILE *input, *output;
static uint32_t marks;

static void spell_record(char *record, int number) {
    memset(record, '0' + number, RECORD_SIZE - 1);
    record[RECORD_SIZE - 1] = '\n';
}

__attribute__((constructor)) static void make_input(void) {
    input = fopen("input", "w+");
    output = fopen("output", "w+");
    char record[RECORD_SIZE];
    for (int number = 0; number < RECORDS; number++) {
        spell_record(record, number);
        fwrite(record, RECORD_SIZE, 1, input);
    }
    rewind(input);
}

int main(void) {
    char record[RECORD_SIZE + 1] = "";
    uint64_t thread = lanec_thread_index();
    for (int taken = 0; thread % 2 ? fgets(record, sizeof record, input) != NULL
                                   : fread(record, RECORD_SIZE, 1, input) == 1;
         taken++) {
        assert(taken < RECORDS);
        assert(thread % 3 ? fputs(record, output) >= 0 : fwrite(record, RECORD_SIZE, 1, output));
        if (thread % 4 == 1 && fputc(MARK, output) == MARK)
            lanec_fetch_add32(&marks, 1);
    }
}

__attribute__((destructor)) static void check_output(void) {
    bool seen[RECORDS] = {false};
    char record[RECORD_SIZE], expected[RECORD_SIZE];
    int records = 0;
    rewind(output);
    for (int first; (first = getc_unlocked(output)) != EOF;) {
        if (first == MARK) {
            marks--;
            continue;
        }
        int number = first - '0';
        assert(number >= 0 && number < RECORDS && !seen[number]);
        seen[number] = true;
        records++;
        spell_record(expected, number);
        assert(fread(record, RECORD_SIZE - 1, 1, output) == 1);
        assert(memcmp(record, expected + 1, RECORD_SIZE - 1) == 0);
    }
    assert(records == RECORDS && marks == 0);
}
