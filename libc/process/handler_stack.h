// The functions registered with atexit or at_quick_exit.
#ifndef LIBC_PROCESS_HANDLER_STACK_H
#define LIBC_PROCESS_HANDLER_STACK_H

#include <stdint.h>

// Far above C's 32, because every thread that runs main may register one.
enum { HANDLER_LIMIT = 65536 };

struct handler_stack {
    uint32_t lock;
    uint32_t count;
    void (*handlers[HANDLER_LIMIT])(void);
};

// Returns 0, or -1 if the stack is full.
int __lanec_push_handler(struct handler_stack *stack, void (*handler)(void));

// Newest first, including those that a handler adds.
void __lanec_run_handlers(struct handler_stack *stack);

#endif
