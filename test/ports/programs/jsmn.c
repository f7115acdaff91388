// Lists the tokens of a JSON file, and the errors that a cut and a damaged copy give.
#include <jsmn.h>

#include "read_file.h"

static int parse(const char *text, size_t size, jsmntok_t *tokens, int capacity) {
    jsmn_parser parser;
    jsmn_init(&parser);
    return jsmn_parse(&parser, text, size, tokens, (unsigned)capacity);
}

int main(int argc, char **argv) {
    assert(argc == 2);
    size_t size;
    char *text = read_file(argv[1], &size);
    int count = parse(text, size, NULL, 0);
    jsmntok_t *tokens = calloc((size_t)count, sizeof *tokens);
    assert(count > 0 && tokens && parse(text, size, tokens, count) == count);
    for (const jsmntok_t *token = tokens; token < tokens + count; token++) {
        int length = token->type == JSMN_STRING || token->type == JSMN_PRIMITIVE
                         ? token->end - token->start
                         : 1;
        printf("%d children: %.*s\n", token->size, length, text + token->start);
    }
    printf("cut: %d\n", parse(text, size / 2, tokens, count));
    text[0] = ']';
    printf("damaged: %d\n", parse(text, size, tokens, count));
}
