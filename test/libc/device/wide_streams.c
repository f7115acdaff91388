// The wide printf, scanf and streams. The host's patterns_test compares many more formats.
#include "../../stdio/files.h"
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <wchar.h>

static wchar_t text[400];

static void strings(void) {
    int number, count;
    char bytes[8];
    assert(swprintf(text, 40, L"é%3s|%-3.1ls|%n%.1f", "ü", L"ßx", &count, 2.5) == 12 && count == 9);
    assert(!wcscmp(text, L"é  ü|ß  |2.5") && swprintf(text, 3, L"%d", 1234) == -1 &&
           !wcscmp(text, L"12"));
    assert(swscanf(L"é 42 αβγx", L"é%d %2s%l[α-ω]%n", &number, bytes, text, &count) == 3);
    assert(number == 42 && !strcmp(bytes, "αβ") && !wcscmp(text, L"γ") && count == 8);
    struct tm date = {.tm_year = 87, .tm_mon = 4, .tm_mday = 9};
    assert(wcsftime(text, 8, L"年%Y%m", &date) == 7 && !wcscmp(text, L"年198705") &&
           !wcsftime(text, 7, L"年%Y%m", &date));
}

static void files(void) {
    FILE *file = fopen("text", "w+");
    assert(fwide(file, 0) == 0 && fputwc(L'€', file) == L'€' && fwide(file, -1) > 0);
    assert(putwc(L'\n', file) == L'\n' && fputws(L"7ü", file) >= 0 &&
           fwprintf(file, L"%300ls", L"é") == 300);
    rewind(file);
    int number;
    assert(getwc(file) == L'€' && ungetwc(L'😀', file) == L'😀' &&
           !wcscmp(fgetws(text, 9, file), L"😀\n"));
    assert(fwscanf(file, L"%d", &number) == 1 && number == 7 && fgetwc(file) == L'ü');
    assert(fwscanf(file, L"%ls", text) == 1 && !wcscmp(text, L"é") && fgetwc(file) == WEOF &&
           !ferror(file));
    make_file("text", "\xe2\x82");
    assert(freopen("text", "r", file) && FAILS(fgetwc(file), WEOF, EILSEQ) && ferror(file));
    assert(freopen("text", "r", file) && fgetc(file) == 0xe2 && fwide(file, 1) < 0);
}

static int with_list(int (*call)(const wchar_t *, va_list), const wchar_t *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int count = call(format, arguments);
    va_end(arguments);
    return count;
}

int main(void) {
    strings();
    files();
    int number;
    assert(wscanf(L"%d", &number) == 1 && getwchar() == L'→');
    assert(wprintf(L"%d×", number) == 3 && putwchar(L'\n') == L'\n');
    assert(with_list(vwscanf, L"%d", &number) == 1 && with_list(vwprintf, L"%d\n", number) == 2);
}
