#ifndef LIBC_CUDA_FLUSH_H
#define LIBC_CUDA_FLUSH_H

// Returns an errno, or zero.
int __lanec_flush_open_files(void);

#endif
