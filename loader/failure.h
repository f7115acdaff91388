// Why this thread's last step failed. The caller decides whether that ends the run, and prints it.
#ifndef LOADER_FAILURE_H
#define LOADER_FAILURE_H

#include <stdbool.h>

// Records the reason, which may quote the one before it, and returns false.
__attribute__((format(printf, 1, 2))) bool fail(const char *format, ...);

// Always one line.
const char *failure(void);

// Marks the failure as a driver's lack of memory, until it is forgotten.
void note_shortage(void);
bool failed_by_shortage(void);

void forget_failure(void);

#endif
