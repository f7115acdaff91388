// Futures, shared locks, waits on atomics and memory resources.
#include <barrier>
#include <condition_variable>
#include <cstdio>
#include <cstring>
#include <future>
#include <latch>
#include <memory_resource>
#include <mutex>
#include <semaphore>
#include <shared_mutex>
#include <thread>

using namespace std::chrono_literals;

template <class Future> static void report(Future future) {
    try {
        future.get();
        std::puts("kept");
    } catch (const std::future_error &error) {
        std::printf("broken %d\n", error.code() == std::future_errc::broken_promise);
    } catch (int number) {
        std::printf("thrown %d\n", number);
    }
}

static void futures() {
    auto later = std::async(std::launch::deferred, [] { return 6; });
    std::printf("%d\n", std::async(std::launch::async, [&] { return 7 * later.get(); }).get());
    report(std::async(std::launch::async, [] { throw 3; }).share());
    std::future<void> forsaken = std::promise<void>().get_future();
    report(std::move(forsaken));

    std::promise<void> at_end;
    std::future<void> ended = at_end.get_future();
    std::mutex lock;
    std::condition_variable told;
    bool is_told = false;
    std::unique_lock held(lock);
    std::thread thread([&] {
        std::unique_lock own(lock);
        at_end.set_value_at_thread_exit();
        is_told = ended.wait_for(0s) == std::future_status::timeout;
        std::notify_all_at_thread_exit(told, std::move(own));
    });
    told.wait(held, [&] { return is_told; });
    report(std::move(ended));
    thread.join();
}

static void meetings() {
    const int count = 4, rounds = 3;
    int phases = 0, left = 0, right = 0;
    std::atomic<int> torn = 0;
    std::barrier meeting(count, [&]() noexcept { phases++; });
    std::latch done(count);
    std::binary_semaphore start(0);
    std::shared_mutex pair;
    std::recursive_timed_mutex recursive;
    std::thread threads[count];
    for (std::thread &thread : threads)
        thread = std::thread([&] {
            start.acquire();
            start.release();
            for (int round = 0; round < rounds; round++) {
                {
                    std::unique_lock writing(pair);
                    left++;
                    std::this_thread::yield();
                    right++;
                }
                {
                    std::shared_lock reading(pair);
                    torn += left != right;
                }
                meeting.arrive_and_wait();
                torn += phases != round + 1;
            }
            torn += recursive.try_lock();
            done.count_down();
        });
    std::lock_guard once(recursive), twice(recursive);
    bool is_early = done.try_wait() || std::binary_semaphore(0).try_acquire_for(100us);
    start.release();
    done.wait();
    std::printf("%d %d %d %d\n", is_early, phases, left, torn.load());
    for (std::thread &thread : threads)
        thread.join();
}

struct Counting : std::pmr::memory_resource {
    size_t live = 0, calls = 0;
    void *do_allocate(size_t size, size_t alignment) override {
        live += size + alignment;
        calls++;
        return std::pmr::get_default_resource()->allocate(size, alignment);
    }
    void do_deallocate(void *block, size_t size, size_t alignment) override {
        live -= size + alignment;
        std::pmr::get_default_resource()->deallocate(block, size, alignment);
    }
    bool do_is_equal(const memory_resource &other) const noexcept override {
        return this == &other;
    }
};

template <class Resource> static void allocates() {
    const size_t count = 200;
    Counting upstream;
    Resource resource(&upstream);
    unsigned char *blocks[count];
    auto size = [](size_t i) { return i == 7 ? 70000 : 1 + i * 37 % 90; };
    auto alignment = [](size_t i) { return size_t(1) << (i % 50 ? i % 4 : 7); };
    int wrong = 0;
    for (size_t i = 0; i < count; i++) {
        blocks[i] = static_cast<unsigned char *>(resource.allocate(size(i), alignment(i)));
        wrong += reinterpret_cast<uintptr_t>(blocks[i]) % alignment(i) != 0;
        std::memset(blocks[i], int(i), size(i));
        if (i % 3 == 2)
            resource.deallocate(blocks[i - 1], size(i - 1), alignment(i - 1));
    }
    for (size_t i = 0; i < count; i += 3)
        wrong += blocks[i][0] != i || blocks[i][size(i) - 1] != i;
    resource.release();
    std::printf("%d %d %zu\n", wrong, upstream.calls < count / 4, upstream.live);
}

int main() {
    futures();
    meetings();
    allocates<std::pmr::monotonic_buffer_resource>();
    allocates<std::pmr::unsynchronized_pool_resource>();
}
