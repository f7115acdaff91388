#include <strings.h>

int ffs(int bits) {
    return __builtin_ffs(bits);
}

int ffsl(long bits) {
    return __builtin_ffsl(bits);
}

int ffsll(long long bits) {
    return __builtin_ffsll(bits);
}
