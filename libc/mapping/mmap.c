#include "libc/internal/lock.h"
#include "libc/internal/process.h"
#include "libc/mapping/mapping.h"
#include "libc/posix/file_calls.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct mapping {
    struct mapping *next;
    unsigned char *bytes;
    size_t size; // whole pages
    size_t live_pages;
    bool is_anonymous;
    bool is_unmapped[]; // for each page
};

// Where the optimiser sees that it stays false, the program links nothing of shared files.
static bool has_shared_files;

enum operation { UNMAP, WRITE_BACK, SYNCHRONISE, ALLOW_WRITES, DISCARD, CHECK };

static void destroy(struct mapping *mapping) {
    free(mapping->bytes);
    free(mapping);
}

// `start` and `end` bound live pages.
static int64_t apply(enum operation operation, struct mapping *mapping, size_t start, size_t end) {
    if (operation == DISCARD && !mapping->is_anonymous)
        return -EINVAL;
    if (operation == DISCARD)
        memset(mapping->bytes + start, 0, end - start);
    if (operation == UNMAP) {
        memset(mapping->is_unmapped + start / PAGE_BYTES, true, (end - start) / PAGE_BYTES);
        mapping->live_pages -= (end - start) / PAGE_BYTES;
    }
    return 0;
}

// Returns how many bytes of the range are mapped, or the last error.
__attribute__((noinline)) static int64_t visit(enum operation operation, uintptr_t first,
                                               uintptr_t last) {
    int64_t total = 0, error = 0;
    for (struct mapping **link = &process.mappings.first, *mapping; (mapping = *link);) {
        uintptr_t base = (uintptr_t)mapping->bytes;
        size_t start = first > base ? first - base : 0, limit = last > base ? last - base : 0;
        limit = limit < mapping->size ? limit : mapping->size;
        for (size_t end; start < limit; start = end + PAGE_BYTES) {
            for (end = start; end < limit && !mapping->is_unmapped[end / PAGE_BYTES];)
                end += PAGE_BYTES;
            int64_t result = end > start ? apply(operation, mapping, start, end) : 0;
            error = result ? result : error;
            total += (int64_t)(end - start);
        }
        if (mapping->live_pages) {
            link = &mapping->next;
            continue;
        }
        *link = mapping->next;
        destroy(mapping);
    }
    return error ? error : total;
}

__attribute__((noinline)) static int64_t visit_in_turn(enum operation operation, uintptr_t first,
                                                       uintptr_t last) {
    int64_t result = 0;
    WITH_LOCK(&process.mappings.lock)
        result = visit(operation, first, last);
    return result;
}

static int64_t visit_shared(enum operation operation, uintptr_t first, size_t size) {
    uint16_t opcode = operation == UNMAP                                    ? OPCODE_UNMAP
                      : operation == WRITE_BACK || operation == SYNCHRONISE ? OPCODE_SYNC_MAPPING
                                                                            : OPCODE_FIND_MAPPING;
    return __lanec_call_on_shared_range(opcode, first, size,
                                        operation == SYNCHRONISE || operation == ALLOW_WRITES);
}

static int on_range(enum operation operation, void *address, size_t size) {
    uintptr_t first = (uintptr_t)address;
    if (first % PAGE_BYTES || size > PTRDIFF_MAX)
        return int_or_errno(-EINVAL);
    size = __builtin_align_up(size, PAGE_BYTES);
    int64_t result = visit_in_turn(operation, first, first + size);
    if (has_shared_files && result >= 0 && (size_t)result < size) {
        int64_t shared = visit_shared(operation, first, size);
        result = shared < 0 ? shared : result + shared;
    }
    if (result >= 0)
        result = operation == UNMAP || (size_t)result == size ? 0 : -ENOMEM;
    return int_or_errno(result);
}

// Returns its enum file_type. Of the devices only /dev/zero can be mapped, and shares nothing.
__attribute__((noinline)) static int64_t check_file(int descriptor) {
    enum { ZERO_DEVICE = 0x105 };
    int64_t flags = __lanec_descriptor_call(OPCODE_GET_FLAGS, descriptor, 0);
    struct file_status status;
    int64_t result =
        flags < 0 ? flags
                  : __lanec_descriptor_query(OPCODE_FSTAT, descriptor, &status, sizeof status);
    if (result < 0)
        return result;
    if ((flags & O_ACCMODE) == O_WRONLY)
        return -EACCES;
    return status.type == FILE_TYPE_REGULAR || status.type == FILE_TYPE_BLOCK ||
                   (status.type == FILE_TYPE_CHARACTER && status.special_device == ZERO_DEVICE)
               ? (int64_t)status.type
               : -ENODEV;
}

// With no descriptor it is anonymous.
static int64_t map_privately(size_t size, int descriptor, off_t offset) {
    unsigned char *bytes = aligned_alloc(PAGE_BYTES, size);
    struct mapping *mapping = bytes ? calloc(1, sizeof *mapping + size / PAGE_BYTES) : NULL;
    if (!mapping) {
        free(bytes);
        return -ENOMEM;
    }
    mapping->bytes = bytes;
    mapping->size = size;
    mapping->live_pages = size / PAGE_BYTES;
    mapping->is_anonymous = descriptor < 0;
    struct file_arguments from = {descriptor, FILE_AT_OFFSET, offset};
    int64_t count = mapping->is_anonymous ? 0 : __lanec_read(from, bytes, size);
    if (count < 0) {
        destroy(mapping);
        return count;
    }
    memset(bytes + count, 0, size - (size_t)count);
    WITH_LOCK(&process.mappings.lock) {
        mapping->next = process.mappings.first;
        process.mappings.first = mapping;
    }
    return (int64_t)bytes;
}

static int64_t map(size_t size, int protection, int flags, int descriptor, off_t offset) {
    int64_t type = flags & MAP_ANONYMOUS ? FILE_TYPE_CHARACTER : check_file(descriptor);
    if (type < 0)
        return type;
    if (type == FILE_TYPE_CHARACTER || !(flags & MAP_SHARED))
        return map_privately(size, type == FILE_TYPE_CHARACTER ? -1 : descriptor, offset);
    has_shared_files = true;
    return __lanec_map_shared_file(descriptor, (uint64_t)offset, size, protection & PROT_WRITE);
}

void *mmap(void *hint, size_t size, int protection, int flags, int descriptor, off_t offset) {
    (void)hint;
    int sharing = flags & (MAP_SHARED | MAP_PRIVATE);
    int64_t result;
    if (!size || offset < 0 || offset % PAGE_BYTES ||
        (sharing != MAP_SHARED && sharing != MAP_PRIVATE))
        result = -EINVAL;
    else if (flags & MAP_FIXED || protection & PROT_EXEC)
        result = -ENOTSUP;
    else if (size > PTRDIFF_MAX)
        result = -ENOMEM;
    else
        result = map(__builtin_align_up(size, PAGE_BYTES), protection, flags, descriptor, offset);
    return (void *)result_or_errno(result);
}

int munmap(void *address, size_t size) {
    return size ? on_range(UNMAP, address, size) : int_or_errno(-EINVAL);
}

int msync(void *address, size_t size, int flags) {
    if (flags & ~(MS_ASYNC | MS_SYNC | MS_INVALIDATE) || (flags & MS_ASYNC && flags & MS_SYNC))
        return int_or_errno(-EINVAL);
    return on_range(flags & MS_SYNC ? SYNCHRONISE : WRITE_BACK, address, size);
}

// A GPU cannot take access away.
int mprotect(void *address, size_t size, int protection) {
    return protection == (PROT_READ | PROT_WRITE) ? on_range(ALLOW_WRITES, address, size)
                                                  : int_or_errno(-ENOTSUP);
}

int madvise(void *address, size_t size, int advice) {
    if (advice < MADV_NORMAL || advice > MADV_DONTNEED)
        return int_or_errno(-EINVAL);
    return on_range(advice == MADV_DONTNEED ? DISCARD : CHECK, address, size);
}

// Unlike madvise, it never changes the contents.
int posix_madvise(void *address, size_t size, int advice) {
    int saved_errno = errno;
    int error =
        madvise(address, size, advice == POSIX_MADV_DONTNEED ? MADV_NORMAL : advice) ? errno : 0;
    errno = saved_errno;
    return error;
}

int getpagesize(void) {
    return PAGE_BYTES;
}
