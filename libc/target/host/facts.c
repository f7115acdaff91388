// On the host there is no link step to find these out.
#include "libc/internal/link_step/exceptions.h"
#include "libc/internal/link_step/output.h"
#include "libc/internal/link_step/parts.h"
#include "libc/internal/link_step/start_up.h"

const enum lanec_mode __lanec_mode = LANEC_MODE_GRID;
const bool __lanec_starts_threads = false, __lanec_forks_teams = false, __lanec_holds_files = false;
const bool __lanec_checks_printing = true;
const bool __lanec_writes_shared_files = false, __lanec_catches = false;
void (*const __lanec_destructors[])(void) = {0};

// An optional function comes with the rest of its file.
void __lanec_bring_in(void (*function)(void)) {
    (void)function;
}
