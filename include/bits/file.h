#ifndef _BITS_FILE_H
#define _BITS_FILE_H

typedef struct __lanec_stream FILE;

#endif
