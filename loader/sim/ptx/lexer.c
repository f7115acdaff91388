#include "loader/sim/ptx/lexer.h"

#include <inttypes.h>
#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>

void ptx_refuse(const struct ptx_lexer *lexer, const char *format, ...) {
    char *message = lexer->error->message;
    size_t room = sizeof lexer->error->message;
    size_t used =
        lexer->unit_name ? (size_t)snprintf(message, room, "%.60s: ", lexer->unit_name) : 0;
    if (lexer->last_line)
        used +=
            (size_t)snprintf(message + used, room - used, "line %" PRIu32 ": ", lexer->last_line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + used, room - used, format, arguments);
    va_end(arguments);
    longjmp(*lexer->on_error, 1);
}

void ptx_refuse_expecting(struct ptx_lexer *lexer, const char *what) {
    const struct ptx_token *token = &lexer->token;
    lexer->last_line = token->line;
    if (token->kind == PTX_END)
        ptx_refuse(lexer, "expected %s, but the text ends", what);
    if (token->kind < ' ' || (token->kind > '~' && token->kind < PTX_WORD))
        ptx_refuse(lexer, "expected %s, not the byte 0x%02x", what, (unsigned)token->kind);
    if (token->kind == PTX_STRING)
        ptx_refuse(lexer, "expected %s, not a string", what);
    ptx_refuse(lexer, "expected %s, not '%.*s'", what, PTX_QUOTE(token->text));
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool starts_word(char c) {
    return ((c | 32) >= 'a' && (c | 32) <= 'z') || c == '_' || c == '$' || c == '%' || c == '.';
}

static const char *skip_block_comment(struct ptx_lexer *lexer, const char *at) {
    for (at += 2; at[0] != '*' || at[1] != '/'; at++) {
        if (!*at)
            ptx_refuse(lexer, "a comment does not end");
        lexer->token.line += *at == '\n';
    }
    return at + 2;
}

static const char *skip_blanks(struct ptx_lexer *lexer, const char *at) {
    for (;;) {
        if (*at == ' ' || (*at >= '\t' && *at <= '\r'))
            lexer->token.line += *at++ == '\n';
        else if (at[0] == '/' && at[1] == '/')
            at = strchrnul(at, '\n');
        else if (at[0] == '/' && at[1] == '*')
            at = skip_block_comment(lexer, at);
        else
            return at;
    }
}

static const char *scan_word(const char *at) {
    for (;;) {
        if (starts_word(*at) || is_digit(*at))
            at++;
        else if (at[0] == ':' && at[1] == ':')
            at += 2;
        else
            return at;
    }
}

static const char *scan_string(struct ptx_lexer *lexer, const char *at) {
    for (at++; *at != '"'; at += *at == '\\' && at[1] ? 2 : 1)
        if (!*at || *at == '\n')
            ptx_refuse(lexer, "a string does not end");
    return at + 1;
}

static unsigned digit_value(char c) {
    if (is_digit(c))
        return (unsigned)(c - '0');
    return (c | 32) >= 'a' && (c | 32) <= 'f' ? (unsigned)((c | 32) - 'a' + 10) : 16;
}

static const char *scan_digits(struct ptx_lexer *lexer, const char *at, unsigned base) {
    uint64_t *value = &lexer->token.value;
    *value = 0;
    for (unsigned digit; (digit = digit_value(*at)) < base; at++)
        if (__builtin_mul_overflow(*value, base, value) ||
            __builtin_add_overflow(*value, digit, value))
            ptx_refuse(lexer, "a number does not fit in 64 bits");
    return at;
}

// The application may have chosen a locale with a decimal comma.
static const char *scan_decimal_fraction(struct ptx_token *token, const char *at) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    char *end;
    double value = strtod_l(at, &end, plain);
    freelocale(plain);
    memcpy(&token->value, &value, sizeof value);
    token->kind = PTX_DOUBLE;
    return end;
}

static const char *scan_number(struct ptx_lexer *lexer, const char *at) {
    struct ptx_token *token = &lexer->token;
    int prefix = at[0] == '0' ? at[1] | 32 : 0;
    token->kind = prefix == 'f' ? PTX_SINGLE : prefix == 'd' ? PTX_DOUBLE : PTX_INTEGER;
    const char *end = at;
    while (is_digit(*end))
        end++;
    if (*end == '.' || (*end | 32) == 'e')
        return scan_decimal_fraction(token, at);
    if (prefix == 'x' || prefix == 'b' || token->kind != PTX_INTEGER)
        end = scan_digits(lexer, at + 2, prefix == 'b' ? 2 : 16);
    else
        end = scan_digits(lexer, at, at[0] == '0' ? 8 : 10);
    return end + (*end == 'U');
}

struct ptx_token ptx_next(struct ptx_lexer *lexer) {
    struct ptx_token taken = lexer->token, *token = &lexer->token;
    lexer->last_line = taken.line;
    const char *start = skip_blanks(lexer, taken.text.start + taken.text.length), *end;
    if (starts_word(*start)) {
        token->kind = PTX_WORD;
        end = scan_word(start);
    } else if (is_digit(*start)) {
        end = scan_number(lexer, start);
    } else if (*start == '"') {
        token->kind = PTX_STRING;
        end = scan_string(lexer, start);
    } else {
        token->kind = (unsigned char)*start;
        end = start + (*start != 0);
    }
    token->text = (struct ptx_text){start, (uint32_t)(end - start)};
    return taken;
}

void ptx_lexer_start(struct ptx_lexer *lexer, const char *text) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    bool marked = !strncmp(text, byte_order_mark, strlen(byte_order_mark));
    lexer->token =
        (struct ptx_token){.text = {text, marked ? strlen(byte_order_mark) : 0}, .line = 1};
    ptx_next(lexer);
}

struct ptx_token ptx_expect(struct ptx_lexer *lexer, int kind) {
    if (lexer->token.kind == kind)
        return ptx_next(lexer);
    if (kind < PTX_WORD)
        ptx_refuse_expecting(lexer, (char[]){'\'', (char)kind, '\'', 0});
    ptx_refuse_expecting(lexer, kind == PTX_WORD     ? "a name"
                                : kind == PTX_STRING ? "a string"
                                                     : "a number");
}

uint32_t ptx_expect_count(struct ptx_lexer *lexer, uint32_t most) {
    uint64_t value = ptx_expect(lexer, PTX_INTEGER).value;
    if (value > most)
        ptx_refuse(lexer, "%" PRIu64 " is more than the %" PRIu32 " allowed here", value, most);
    return (uint32_t)value;
}

void ptx_skip_past(struct ptx_lexer *lexer, int kind) {
    while (lexer->token.kind != kind && lexer->token.kind != PTX_END)
        ptx_next(lexer);
    ptx_expect(lexer, kind);
}

// Only comments and strings can hide a brace, so the rest need not be made into tokens.
void ptx_skip_block(struct ptx_lexer *lexer) {
    if (lexer->token.kind != '{')
        ptx_refuse_expecting(lexer, "'{'");
    const char *at = lexer->token.text.start + 1;
    for (uint64_t depth = 1; depth;) {
        at = skip_blanks(lexer, at + strcspn(at, "{}/\"\n"));
        if (!*at)
            ptx_refuse(lexer, "a block does not end");
        depth = depth + (*at == '{') - (*at == '}');
        at = *at == '"' ? scan_string(lexer, at) : at + 1;
    }
    lexer->token.text = (struct ptx_text){at, 0};
    ptx_next(lexer);
}
