#include <errno.h>
#include <stdlib.h>

int posix_memalign(void **result, size_t alignment, size_t size) {
    if (alignment < sizeof(void *))
        return EINVAL;
    int saved = errno;
    void *block = aligned_alloc(alignment, size);
    int error = block ? 0 : errno;
    errno = saved;
    if (block)
        *result = block;
    return error;
}
