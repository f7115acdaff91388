// The contract between the link step and libc: every name of ours that one uses and the other
// defines. The link step takes its names from here, and libc its prototypes from the subjects.
// Names that a standard or clang fixes, such as memcpy and __kmpc_fork_call, are used as they are.
#ifndef LIBC_INTERNAL_LINK_STEP_H
#define LIBC_INTERNAL_LINK_STEP_H

#include "libc/internal/link_step/addresses.h"
#include "libc/internal/link_step/borrowing.h"
#include "libc/internal/link_step/endings.h"
#include "libc/internal/link_step/exceptions.h"
#include "libc/internal/link_step/instances.h"
#include "libc/internal/link_step/jumps.h"
#include "libc/internal/link_step/language.h"
#include "libc/internal/link_step/nests.h"
#include "libc/internal/link_step/openmp.h"
#include "libc/internal/link_step/output.h"
#include "libc/internal/link_step/parts.h"
#include "libc/internal/link_step/signals.h"
#include "libc/internal/link_step/start_up.h"
#include "libc/internal/link_step/threads.h"
#include "libc/internal/link_step/wide.h"

// The name of a function or variable below, as a string. A name that is not there fails to compile.
#define SHARED_NAME(symbol) (&#symbol[0 * sizeof(&(symbol) == NULL)])

// libc only declares these. The link step supplies them.
#define DEFINED_BY_LINK_STEP                                                                       \
    SHARED_NAME(__lanec_mode), SHARED_NAME(__lanec_bring_in), SHARED_NAME(__lanec_constructors),   \
        SHARED_NAME(__lanec_destructors), SHARED_NAME(__lanec_starts_threads),                     \
        SHARED_NAME(__lanec_forks_teams), SHARED_NAME(__lanec_teams_go_wide),                      \
        SHARED_NAME(__lanec_holds_files), SHARED_NAME(__lanec_checks_printing),                    \
        SHARED_NAME(__lanec_needs_whole_warp), SHARED_NAME(__lanec_uses_shareable_stack),          \
        SHARED_NAME(__lanec_others_use_shareable_stack), SHARED_NAME(__lanec_shared_locals_size),  \
        SHARED_NAME(__lanec_reset_thread_locals), SHARED_NAME(__lanec_has_handlers),               \
        SHARED_NAME(__lanec_writes_shared_files), SHARED_NAME(__lanec_is_handler),                 \
        SHARED_NAME(__lanec_call_handler), SHARED_NAME(__lanec_omp_role),                          \
        SHARED_NAME(__lanec_omp_stack_of), SHARED_NAME(__lanec_omp_is_costly),                     \
        SHARED_NAME(__lanec_omp_only_read), SHARED_NAME(__lanec_rest_of_variable),                 \
        SHARED_NAME(__lanec_is_pure_comparison), SHARED_NAME(__lanec_compare_purely),              \
        SHARED_NAME(__lanec_private_block), SHARED_NAME(__lanec_block_in_memory),                  \
        SHARED_NAME(__lanec_program_sees_environment), SHARED_NAME(__lanec_private_variables),     \
        SHARED_NAME(__lanec_lone_variables), SHARED_NAME(__lanec_adopt_variables),                 \
        SHARED_NAME(__lanec_program_awaits_record_locks), SHARED_NAME(__lanec_leave_instance),     \
        SHARED_NAME(__lanec_catches), LANEC_IMAGE_NEEDS

#endif
