// Every thread maps memory of its own, and a page of one file.
// run: --threads 34
#include "../files.h"
#include <lanec/gpu.h>
#include <sys/mman.h>

enum { PAGE = 4096, BOTH = PROT_READ | PROT_WRITE };

static int pages;

__attribute__((constructor)) static void one_small_file(void) {
    make_file("file", "0123456789");
    int file = open("file", O_RDWR), reader = open("file", O_RDONLY);
    char *shared = mmap(NULL, 2 * PAGE, BOTH, MAP_SHARED, file, 0),
         *copy = mmap(NULL, 10, BOTH, MAP_PRIVATE, reader, 0);
    assert(!strcmp(shared, "0123456789") && shared[PAGE] == 0);
    shared[0] = shared[9] = shared[PAGE] = 'm';
    copy[1] = 'p';
    assert(pwrite(file, "w", 1, 5) == 1 && close(file) == 0 && munmap(copy, 10) == 0);
    assert(msync(shared, PAGE, MS_SYNC | MS_INVALIDATE) == 0 && file_holds("file", "m1234w678m") &&
           shared[5] == 'w');
    assert(munmap(shared, 2 * PAGE) == 0 && file_holds("file", "m1234w678m"));
    assert(FAILS(mmap(NULL, 1, BOTH, MAP_SHARED, reader, 0), MAP_FAILED, EACCES));
    assert(FAILS(mmap(NULL, 1, BOTH, MAP_PRIVATE, reader, 1), MAP_FAILED, EINVAL));
    assert(FAILS(mmap(NULL, 1, BOTH, MAP_PRIVATE, -1, 0), MAP_FAILED, EBADF));
    assert(
        FAILS(mmap(NULL, 1L << 50, BOTH, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), MAP_FAILED, ENOMEM));
    pages = open("pages", O_RDWR | O_CREAT, 0600);
    assert(ftruncate(pages, 64 * PAGE) == 0);
}

int main(void) {
    char *memory = mmap(NULL, 3 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert((uintptr_t)memory % PAGE == 0 && mprotect(memory, 3 * PAGE, BOTH) == 0 &&
           !memory[3 * PAGE - 1]);
    assert(FAILS(mprotect(memory, PAGE, PROT_NONE), -1, ENOTSUP));
    memory[PAGE] = memory[2 * PAGE] = 1;
    assert(madvise(memory + PAGE, 1, MADV_DONTNEED) == 0 && !memory[PAGE]);
    assert(munmap(memory, 2 * PAGE) == 0 && FAILS(msync(memory, 3 * PAGE, MS_ASYNC), -1, ENOMEM) &&
           memory[2 * PAGE]);
    assert(munmap(memory + 2 * PAGE, 1) == 0);

    off_t offset = (off_t)lanec_thread_index() * PAGE;
    char *page = mmap(NULL, PAGE, BOTH, MAP_SHARED, pages, offset), byte;
    page[7] = (char)(lanec_thread_index() + 1);
    assert(munmap(page, PAGE) == 0 && pread(pages, &byte, 1, offset + 7) == 1 &&
           byte == (char)(lanec_thread_index() + 1));
}
