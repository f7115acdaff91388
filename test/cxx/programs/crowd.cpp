// Many threads insert at once, each with a width of its own.
#include <iomanip>
#include <iostream>
#include <lanec/gpu.h>
#ifdef _OPENMP
#include <thread>
#endif

static void print(int n) {
    std::cout << std::setw(8 + n % 5) << "text\n";
    std::cout << std::setw(n % 16 ? 0 : 300) << "long\n";
}

int main() {
#ifdef _OPENMP
    std::cout << std::setfill('.');
    std::thread other([] {
        for (int n = 0; n < 16; n++)
            print(n);
    });
#pragma omp parallel for num_threads(8)
    for (int n = 16; n < 96; n++)
        print(n);
    other.join();
#else
    // In a grid the rest of the format is each thread's own too.
    int n = int(lanec_thread_index());
    std::cout << std::setfill('.');
    print(n);
    std::cerr << (n % 2 ? std::hex : std::dec) << std::setfill(n % 2 ? 'x' : ' ') << std::setw(4)
              << 100 + n;
#endif
}
