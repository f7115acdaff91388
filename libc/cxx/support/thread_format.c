// A width is meant for its thread's next insertion. And where every thread runs main, each prints
// as it would alone, so all of the format is its own.
#include "libc/cxx/support/support.h"
#include "libc/internal/context.h"

static _Thread_local int differences[WCLOG * FORMAT_PARTS];

int *__lanec_format_of_thread(int place) {
    bool is_own = has_workers() ? place % FORMAT_PARTS == FORMAT_WIDTH : others_run_main();
    return is_own ? &differences[place - FORMAT_PARTS] : NULL;
}
