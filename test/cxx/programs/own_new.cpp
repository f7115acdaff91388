// A program's own operator new and delete serve every other form.
#include <cstdio>
#include <cstdlib>
#include <new>

static int live, made;

void *operator new(std::size_t size) {
    live++, made++;
    char *header = static_cast<char *>(std::malloc(16 + size));
    return header + 16;
}

void operator delete(void *memory) noexcept {
    live--;
    std::free(static_cast<char *>(memory) - 16);
}

int main() {
    int *volatile one = new int, *volatile many = new int[4];
    int *volatile careful = new (std::nothrow) int, *volatile both = new (std::nothrow) int[4];
    delete one, delete[] many, delete careful, delete[] both;
    std::printf("%d made, %d live\n", made, live);
}
