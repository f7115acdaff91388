// <string.h>, <strings.h>, <ctype.h> and <libgen.h>.
// flags: -fno-builtin
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define EQUAL(left, right) (strcmp(left, right) == 0)

static void compares(void) {
    assert(strcmp("a", "a") == 0 && strcmp("a", "ab") < 0 && strcmp("\xe9", "z") > 0);
    assert(strncmp("abc", "abd", 2) == 0 && strncmp("abc", "abd", 3) < 0);
    assert(strncmp("a\0x", "a\0y", SIZE_MAX) == 0 && strncmp("a", "b", 0) == 0);
    assert(strcoll("B", "a") < 0 && strcoll("a", "a") == 0);
    assert(strcasecmp("GpU", "gPu") == 0 && strcasecmp("a", "B") < 0 && strcasecmp("[", "{") != 0);
    assert(strncasecmp("ABx", "aby", 2) == 0 && strncasecmp("ABx", "aby", 3) < 0);
    _Alignas(8) char left[] = "01234567\0bcdefgh\x80", right[] = "01234567\0bcdefgi\x01";
    assert(memcmp(left, right, 15) == 0 && memcmp(left, right, 17) < 0);
    assert(memcmp(left + 16, right + 16, 1) > 0);
    assert(bcmp(left, right, 15) == 0 && bcmp(left, right, 16) != 0);
}

static void searches(void) {
    const char *text = "abracadabra\xe9";
    assert(strlen(text) == 12 && strlen("") == 0 && strnlen(text, 5) == 5 &&
           strnlen(text, 50) == 12);
    assert(memchr(text, 'c' + 256, 12) == text + 4 && !memchr(text, 'c', 4));
    assert(memrchr(text, 'b', 12) == text + 8 && !memrchr(text, 'b', 1));
    assert(strchr(text, 0xe9) == text + 11 && strchr(text, 0) == text + 12 && !strchr(text, 'z'));
    assert(strrchr(text, 'a') == text + 10 && strrchr(text, 0) == text + 12 && !strrchr(text, 'z'));
    assert(strchrnul(text, 'c') == text + 4 && strchrnul(text, 'z') == text + 12);
    assert(index(text, 'b') == text + 1 && rindex(text, 'b') == text + 8);
    assert(strspn(text, "rab") == 4 && strspn(text, "") == 0 && strspn(text, text) == 12);
    assert(strcspn(text, "\xe9") == 11 && strcspn(text, "") == 12);
    assert(strpbrk(text, "dc") == text + 4 && !strpbrk(text, "xyz"));
    assert(strstr(text, "abra\xe9") == text + 7 && strstr(text, "") == text &&
           !strstr("ab", "abc"));
    assert(strcasestr(text, "CaD") == text + 4 && !strcasestr(text, "CaB"));
    assert(memmem(text, 13, "\xe9", 2) == text + 11 && !memmem(text, 6, "cad", 3));
    assert(ffs(0) == 0 && ffs(12) == 3 && ffsl(1L << 40) == 41 && ffsll(INT64_MIN) == 64);
}

static void copies(void) {
    char text[12];
    assert(strcpy(text, "one") == text && strcat(text, "two") == text && EQUAL(text, "onetwo"));
    assert(strncat(text, "three", 2) == text && EQUAL(text, "onetwoth"));
    assert(strncpy(text, "ab", 4) == text && memcmp(text, "ab\0\0woth", 9) == 0);
    assert(strncpy(text, "wxyz!", 4) == text && EQUAL(text, "wxyzwoth"));
    assert(stpncpy(text, "a", 3) == text + 1 && memcmp(text, "a\0\0z", 4) == 0);
    assert(stpcpy(text, "abc") == text + 3 && EQUAL(text, "abc"));
    assert(strlcpy(text, "lengthy", 5) == 7 && EQUAL(text, "leng") && strlcpy(NULL, "ab", 0) == 2);
    assert(strlcat(text, "thy", 7) == 7 && EQUAL(text, "length") && strlcat(text, "xy", 3) == 5);
    assert(strxfrm(NULL, "key", 0) == 3 && strxfrm(text, "key", 4) == 3 && EQUAL(text, "key"));
    assert(mempcpy(text, "ab", 2) == text + 2 && EQUAL(text, "aby"));
    assert(memccpy(text, "x:z", ':', 3) == text + 2 && EQUAL(text, "x:y") &&
           !memccpy(text, "pq", 0, 2));
    bcopy(text, text + 1, 4);
    assert(EQUAL(text, "ppqy"));
    assert(memset_explicit(text, '-', 2) == text && EQUAL(text, "--qy"));
    explicit_bzero(text + 3, 1);
    bzero(text, 2);
    assert(memcmp(text, "\0\0q", 4) == 0);

    char *whole = strdup("copy"), *part = strndup("copy", 2);
    assert(EQUAL(whole, "copy") && EQUAL(part, "co"));
    free(whole);
    free(part);
}

static void splits(void) {
    char line[] = ",a,,b;c,", other[] = "x y", fields[] = "1,,2", *rest, *next = fields;
    assert(EQUAL(strtok(line, ","), "a") && EQUAL(strtok_r(other, " ", &rest), "x"));
    assert(EQUAL(strtok(NULL, ",;"), "b") && EQUAL(strtok_r(NULL, " ", &rest), "y"));
    assert(EQUAL(strtok(NULL, ","), "c") && !strtok(NULL, ",") && !strtok(NULL, ","));
    assert(!strtok_r(NULL, " ", &rest) && EQUAL(rest, ""));
    assert(EQUAL(strsep(&next, ","), "1") && EQUAL(strsep(&next, ","), ""));
    assert(EQUAL(strsep(&next, ","), "2") && !next && !strsep(&next, ","));

    static const char paths[][3][12] = {
        {"/usr/lib", "/usr", "lib"}, {"/usr//", "/", "usr"}, {"usr", ".", "usr"},
        {"a//b/", "a", "b"},         {"/", "/", "/"},        {"", ".", "."}};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        char path[sizeof **paths];
        assert(EQUAL(dirname(strcpy(path, paths[i][0])), paths[i][1]));
        assert(EQUAL(basename(strcpy(path, paths[i][0])), paths[i][2]));
    }
}

static void describes(void) {
    char text[32];
    assert(EQUAL(strerror(ENOENT), "No such file or directory") && EQUAL(strerror(0), "Success"));
    assert(EQUAL(strerror(-5), "Unknown error -5") && EQUAL(strerror(134), "Unknown error 134"));
    assert(strerror_r(EACCES, text, sizeof text) == 0 && EQUAL(text, "Permission denied"));
    assert(strerror_r(EACCES, text, 5) == ERANGE && EQUAL(text, "Perm"));
    assert(strerror_r(9999, text, sizeof text) == EINVAL);
    assert(EQUAL(strsignal(SIGSEGV), "Segmentation fault") &&
           EQUAL(strsignal(99), "Unknown signal 99"));
}

#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define DIGITS "0123456789"
#define PUNCTUATION "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"

static void classifies(void) {
    static const struct {
        int (*contains)(int);
        const char *members;
    } classes[] = {
        {isalnum, UPPER LOWER DIGITS},
        {isalpha, UPPER LOWER},
        {isblank, " \t"},
        {isdigit, DIGITS},
        {isgraph, UPPER LOWER DIGITS PUNCTUATION},
        {islower, LOWER},
        {isprint, UPPER LOWER DIGITS PUNCTUATION " "},
        {ispunct, PUNCTUATION},
        {isspace, " \t\n\v\f\r"},
        {isupper, UPPER},
        {isxdigit, DIGITS "abcdefABCDEF"},
    };
    for (int c = -1; c < 256; c++) {
        for (size_t i = 0; i < sizeof classes / sizeof *classes; i++)
            assert(!classes[i].contains(c) == !(c && strchr(classes[i].members, c)));
        assert(!isascii(c) == (c < 0 || c > 127) && !iscntrl(c) == (!isascii(c) || isprint(c)));
        assert(tolower(c) == (isupper(c) ? c + 32 : c) && toupper(c) == (islower(c) ? c - 32 : c));
    }
    assert(toascii(0xc1) == 'A');
}

int main(void) {
    compares();
    searches();
    copies();
    splits();
    describes();
    classifies();
}
