#include <stdio.h>
#include <stdlib.h>

int strfromd(char *restrict text, size_t size, const char *restrict format, double value) {
    return snprintf(text, size, format, value);
}

int strfromf(char *restrict text, size_t size, const char *restrict format, float value) {
    return snprintf(text, size, format, (double)value);
}

int strfroml(char *restrict text, size_t size, const char *restrict format, long double value) {
    return snprintf(text, size, format, (double)value);
}
