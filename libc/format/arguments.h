#ifndef LIBC_FORMAT_ARGUMENTS_H
#define LIBC_FORMAT_ARGUMENTS_H

#include <stdarg.h>

// va_copy, for a copy that needs no va_end. On a GPU the list is a pointer, which LLVM would copy
// a byte at a time and then keep out of registers.
static inline void copy_arguments(va_list *copy, va_list list) {
#if defined(__NVPTX__) || defined(__AMDGPU__)
    *copy = list;
#else
    va_copy(*copy, list);
#endif
}

// On a GPU an int takes eight bytes, and libc is built without the driver's va_arg.
static inline unsigned next_unsigned(va_list *list) {
#if defined(__NVPTX__) || defined(__AMDGPU__)
    return (unsigned)va_arg(*list, unsigned long);
#else
    return va_arg(*list, unsigned);
#endif
}

#endif
