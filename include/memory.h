/* An older name for <string.h>. */
#include <string.h>
