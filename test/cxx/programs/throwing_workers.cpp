// Exceptions in threads and in OpenMP's regions.
#include <atomic>
#include <cstdio>
#include <exception>
#include <mutex>
#include <pthread.h>
#include <thread>

static std::atomic<int> live;

struct Counted {
    int value;
    Counted(int value) : value(value) {
        live++;
    }
    Counted(const Counted &other) : Counted(other.value) {}
    ~Counted() {
        live--;
    }
};

__attribute__((noinline)) static int checked(int value) {
    if (value % 3 == 0)
        throw Counted(value);
    return value;
}

static void hand_over() {
    std::exception_ptr kept;
    std::thread([&] {
        try {
            checked(6);
        } catch (...) {
            kept = std::current_exception();
        }
    }).join();
    static std::once_flag flag;
    static std::atomic<int> sum, failures;
    static int attempts;
    std::thread threads[4];
    for (std::thread &thread : threads)
        thread = std::thread([kept] {
            try {
                std::rethrow_exception(kept);
            } catch (const Counted &shared) {
                sum += shared.value;
            }
            try {
                std::call_once(flag, [] { checked(++attempts < 3 ? 3 : 1); });
            } catch (const Counted &) {
                failures++;
            }
        });
    kept = nullptr;
    for (std::thread &thread : threads)
        thread.join();
    std::printf("%d, %d failures in %d attempts\n", sum.load(), failures.load(), attempts);
}

struct Noisy {
    const char *name;
    ~Noisy() {
        std::printf("%s ", name);
    }
};

__attribute__((noinline)) static void leave(void *result) {
    Noisy inner = {"inner"};
    try {
        pthread_exit(result);
    } catch (int) {
        std::printf("wrong ");
    } catch (...) {
        std::printf("passing ");
        throw;
    }
}

static void end_thread() {
    pthread_t thread;
    void *result;
    auto run = [](void *given) -> void * {
        Noisy outer = {"outer"};
        try {
            pthread_cleanup_push([](void *) { std::printf("handler "); }, nullptr);
            checked(3);
            pthread_cleanup_pop(false);
        } catch (const Counted &) {
        }
        leave(given);
        return nullptr;
    };
    pthread_create(&thread, nullptr, run, &thread);
    pthread_join(thread, &result);
    std::printf("%d\n", result == &thread);
}

static int calls;

static int orphaned(int count) {
    static Counted base(checked(++calls == 1 ? 9 : 1));
    int sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int i = 0; i < count; i++)
        sum += base.value;
    return sum;
}

static void share_loops() {
    static int results[200];
    long sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < 200; i++) {
        try {
            Counted local(i);
            results[i] = checked(i);
        } catch (const Counted &error) {
            results[i] = -error.value;
        }
        sum += results[i];
    }
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < 200; i++)
        sum += checked(3 * results[i] + 1);
#pragma omp parallel num_threads(3)
#pragma omp critical
    try {
        checked(3);
    } catch (const Counted &error) {
        sum += error.value;
    }
    std::printf("%ld\n", sum);
    orphaned(1);
}

int main() {
    hand_over();
    end_thread();
    try {
        share_loops();
    } catch (const Counted &error) {
        std::printf("%d %d\n", error.value, orphaned(5));
    }
    std::printf("%d live\n", live.load());
}
