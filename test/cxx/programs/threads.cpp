// std::thread and its locks. The output is compared with the host's.
#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>
#include <vector>

static std::atomic<int> ended;
static thread_local struct Farewell {
    int rounds = 10;
    ~Farewell() {
        ended += rounds;
    }
} farewells[3];

int main() {
    std::mutex lock;
    std::recursive_mutex recursive;
    std::timed_mutex timed;
    std::condition_variable turned;
    std::once_flag once;
    int turn = 0, calls = 0;
    std::vector<std::thread> threads;
    for (int i = 3; i >= 0; i--)
        threads.emplace_back([&, i] {
            std::call_once(once, [&] { calls++; });
            std::unique_lock<std::mutex> held(lock);
            turned.wait(held, [&] { return turn == i; });
            std::scoped_lock all(recursive, timed);
            std::lock_guard<std::recursive_mutex> again(recursive);
            farewells[i % 3].rounds++;
            std::printf("turn %d\n", turn++);
            turned.notify_all();
        });
    for (std::thread &thread : threads)
        thread.join();
    std::unique_lock<std::mutex> held(lock);
    bool woke = turned.wait_for(held, std::chrono::milliseconds(1), [] { return false; });
    std::this_thread::sleep_for(std::chrono::microseconds(10));
    std::printf("%d %d %d\n", calls, ended.load(), woke);
}
