// Underflow is judged after rounding. Hosts differ on this, so the comparisons with them leave it
// out.
#include <assert.h>
#include <errno.h>
#include <float.h>
#include <stdlib.h>

int main(void) {
    assert(strtod("2.2250738585072014e-308", NULL) == DBL_MIN && errno == 0);
    assert(strtod("-2.2250738585072013e-308", NULL) == -DBL_MIN && errno == 0);
    assert(strtof("1.17549433e-38", NULL) == FLT_MIN && errno == 0);
    // These reach it only because the subnormal numbers below it lie further apart.
    assert(strtod("2.2250738585072012e-308", NULL) == DBL_MIN && errno == ERANGE);
    errno = 0;
    assert(strtof("1.17549429e-38", NULL) == FLT_MIN && errno == ERANGE);
}
