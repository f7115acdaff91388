#ifndef LIBC_SIGNAL_SIGNALS_H
#define LIBC_SIGNAL_SIGNALS_H

#include <stdint.h>

// The calling thread's blocked signals: bit n is signal n. Those who name these weakly find them
// only in a program that uses signals. The second delivers nothing.
uint32_t __lanec_signal_mask(void);
void __lanec_set_signal_mask(uint32_t mask);

#endif
