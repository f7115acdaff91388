#ifndef _BITS_MBSTATE_H
#define _BITS_MBSTATE_H

typedef struct {
    unsigned __partial;   /* an unfinished UTF-8 sequence */
    unsigned __surrogate; /* half of a UTF-16 pair */
} mbstate_t;

#endif
