// Built like the library itself, so that the table calls it and long double is double.
#include "test/math/functions.h"
