// UTF-8 has no shift states, so these need no hidden one.
#include <errno.h>
#include <stdlib.h>
#include <wchar.h>

int mbtowc(wchar_t *restrict character, const char *restrict bytes, size_t size) {
    size_t used = mbrtowc(character, bytes, size, &(mbstate_t){0});
    if (used <= MB_CUR_MAX)
        return (int)used;
    errno = EILSEQ;
    return -1;
}

int mblen(const char *bytes, size_t size) {
    return mbtowc(NULL, bytes, size);
}

int wctomb(char *bytes, wchar_t character) {
    return bytes ? (int)wcrtomb(bytes, character, NULL) : 0;
}

size_t mbstowcs(wchar_t *restrict wide, const char *restrict text, size_t room) {
    return mbsrtowcs(wide, &(const char *){text}, room, &(mbstate_t){0});
}

size_t wcstombs(char *restrict text, const wchar_t *restrict wide, size_t room) {
    return wcsrtombs(text, &(const wchar_t *){wide}, room, NULL);
}
