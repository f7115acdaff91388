// Prints the source of libc's tables of Unicode, from the host's own C.UTF-8 locale.
// libc/wchar/unicode.h says what they hold.
#include <iconv.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { FIRST_NON_ASCII = 0x80, LAST_CHARACTER = 0x10ffff, MOST_VALUES = 2048 };
enum { LAST_SPELLED = 0x2ffff, LONGEST_SPELLING = 31 };

static const char *const class_names[] = {"alpha", "blank", "cntrl", "graph", "lower",
                                          "print", "punct", "space", "upper"};
enum { CLASS_COUNT = sizeof class_names / sizeof *class_names };

static int shifts[MOST_VALUES], shift_count = 1;
static char spellings[MOST_VALUES][LONGEST_SPELLING + 1] = {"?"};
static int spelling_count = 1;
static iconv_t speller;

static int classes_of(wint_t character) {
    static wctype_t classes[CLASS_COUNT];
    int found = 0;
    for (int i = 0; i < CLASS_COUNT; i++) {
        classes[i] = classes[i] ? classes[i] : wctype(class_names[i]);
        found |= (iswctype(character, classes[i]) != 0) << i;
    }
    return found;
}

static void print_classes(int classes) {
    putchar('0');
    for (int i = 0; i < CLASS_COUNT; i++)
        if (classes >> i & 1)
            printf(" | UNICODE_%s", class_names[i]);
}

static int index_of(int shift) {
    int index = 0;
    while (index < shift_count && shifts[index] != shift)
        index++;
    if (index == shift_count && shift_count < MOST_VALUES)
        shifts[shift_count++] = shift;
    return index;
}

static int shift_to_lower(wint_t character) {
    return index_of((int)towlower(character) - (int)character);
}

static int shift_to_upper(wint_t character) {
    return index_of((int)towupper(character) - (int)character);
}

static int width_of(wint_t character) {
    return wcwidth((wchar_t)character) + 1;
}

static int spelling_of(wint_t character) {
    char text[sizeof *spellings] = "", *in = (char *)&character, *out = text;
    size_t in_left = sizeof character, out_left = LONGEST_SPELLING;
    if (character > LAST_SPELLED || iconv(speller, &in, &in_left, &out, &out_left) == (size_t)-1)
        return 0;
    int index = 0;
    while (index < spelling_count && strcmp(spellings[index], text) != 0)
        index++;
    if (index == spelling_count && spelling_count < MOST_VALUES)
        strcpy(spellings[spelling_count++], text);
    return index;
}

static void print_spellings(void) {
    puts("const uint16_t __lanec_unicode_spelling_starts[] = {");
    size_t start = 0;
    for (int i = 0; i < spelling_count; start += strlen(spellings[i++]) + 1)
        printf("    %zu,\n", start);
    puts("};\nconst char __lanec_unicode_spellings[] = {");
    for (int i = 0; i < spelling_count; i++) {
        for (const char *next = spellings[i]; *next; next++)
            printf("%d, ", *next);
        puts("0,");
    }
    puts("};");
}

static void print_number(int number) {
    printf("%d", number);
}

static void print_table(const char *name, int (*value_of)(wint_t), void (*print)(int)) {
    printf("static const uint32_t %s[] = {\n", name);
    int last = -1;
    for (wint_t character = FIRST_NON_ASCII; character <= LAST_CHARACTER + 1; character++) {
        int value = value_of(character);
        if (value == last)
            continue;
        printf("    UNICODE_RUN(%#x, ", character);
        print(last = value);
        puts("),");
    }
    printf("};\nconst struct unicode_table __lanec_unicode_%s = {%s, sizeof %s / sizeof *%s};\n",
           name, name, name, name);
}

int main(void) {
    speller = iconv_open("ASCII//TRANSLIT", "WCHAR_T");
    if (speller == (iconv_t)-1 || !setlocale(LC_CTYPE, "C.UTF-8")) {
        fputs("the host has no C.UTF-8 locale, from which libc takes its character classes\n",
              stderr);
        return 1;
    }
    puts("#include \"libc/wchar/unicode.h\"");
    print_table("classes", classes_of, print_classes);
    print_table("to_lower", shift_to_lower, print_number);
    print_table("to_upper", shift_to_upper, print_number);
    print_table("widths", width_of, print_number);
    print_table("spelled_in_utf8", spelling_of, print_number);
    setlocale(LC_CTYPE, "C");
    print_table("spelled_in_c", spelling_of, print_number);
    print_spellings();
    puts("const int32_t __lanec_unicode_shifts[] = {");
    for (int i = 0; i < shift_count; i++)
        printf("    %d,\n", shifts[i]);
    puts("};");
    return shift_count == MOST_VALUES || spelling_count == MOST_VALUES || fflush(stdout) != 0;
}
