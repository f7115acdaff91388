#include "libc/internal/exit.h"

void (*__lanec_run_atexit_handlers)(void);
void (*__lanec_run_quick_exit_handlers)(void);
void (*__lanec_run_destructors)(void);
void (*__lanec_flush_files)(void);
void (*__lanec_raise_abort_signal)(void);
void (*__lanec_write_back_mappings)(void);
int __lanec_exit_status;
