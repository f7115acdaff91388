// Signals, as the runtime itself uses them.
#ifndef LOADER_SIM_HSA_SIGNAL_H
#define LOADER_SIM_HSA_SIGNAL_H

#include "loader/sim/hsa/runtime.h"

hsa_signal_t create_signal(hsa_signal_value_t initial_value);
void destroy_signal(hsa_signal_t signal);

// Waits until signals have been written more than `changes_seen` times, and returns how often.
uint64_t await_any_signal(uint64_t changes_seen);

#endif
