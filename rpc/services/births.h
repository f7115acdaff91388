// From its start until it runs its program, a child has a copy of every descriptor of the host's.
// One that another instance closed meanwhile would stay open: a pipe would keep its reader, and a
// new script would be busy. So closing and starting take turns.
#ifndef RPC_SERVICES_BIRTHS_H
#define RPC_SERVICES_BIRTHS_H

#include <stdbool.h>

// False if a child has waited for a second, as one that opens a FIFO may. Then go on regardless.
bool hold_back_closes(void);
void let_closes_go(void);

// Returns 0 or a negative errno.
int close_between_births(int fd);

#endif
