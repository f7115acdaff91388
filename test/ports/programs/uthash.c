// Counts the words of a file in a hash table, drops the rare ones and sorts the rest.
#include <uthash.h>

#include "read_file.h"

typedef struct {
    const char *text;
    int count;
    UT_hash_handle hh;
} Word;

static int by_count(const Word *a, const Word *b) {
    return a->count != b->count ? b->count - a->count : strcmp(a->text, b->text);
}

// NOLINTBEGIN(bugprone-*): the findings are in uthash's macros.
int main(int argc, char **argv) {
    assert(argc == 2);
    size_t size;
    Word *words = NULL, *word, *next;
    const char *separators = " \t\n\",:{}[]";
    for (char *text = strtok(read_file(argv[1], &size), separators); text;
         text = strtok(NULL, separators)) {
        HASH_FIND_STR(words, text, word);
        if (!word) {
            word = calloc(1, sizeof *word);
            assert(word);
            word->text = text;
            HASH_ADD_KEYPTR(hh, words, text, strlen(text), word);
        }
        word->count++;
    }
    printf("%u different words\n", HASH_COUNT(words));
    HASH_ITER(hh, words, word, next) {
        if (word->count == 1) {
            HASH_DEL(words, word);
            free(word);
        }
    }
    HASH_SORT(words, by_count);
    HASH_ITER(hh, words, word, next) {
        printf("%5d %s\n", word->count, word->text);
    }
}
// NOLINTEND(bugprone-*)
