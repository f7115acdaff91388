#include "rpc/wire/heap.h"
#include <lanec/client.h>

LANEC_DEFINE_CLIENT_(HEAP_LAYOUT)
