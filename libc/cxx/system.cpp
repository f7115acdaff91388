// Clocks, sleep and entropy.
#include <__chrono/steady_clock.h>
#include <__chrono/system_clock.h>
#include <__random/random_device.h>
#include <__system_error/throw_system_error.h>
#include <__thread/this_thread.h>
#include <cerrno>
#include <unistd.h>

_LIBCPP_BEGIN_NAMESPACE_STD

namespace chrono {

static nanoseconds read_clock(clockid_t clock) {
    timespec now;
    if (clock_gettime(clock, &now) != 0)
        __throw_system_error(errno, "clock_gettime");
    return seconds(now.tv_sec) + nanoseconds(now.tv_nsec);
}

const bool steady_clock::is_steady, system_clock::is_steady;

steady_clock::time_point steady_clock::now() noexcept {
    return time_point(read_clock(CLOCK_MONOTONIC));
}

system_clock::time_point system_clock::now() noexcept {
    return time_point(duration_cast<duration>(read_clock(CLOCK_REALTIME)));
}

time_t system_clock::to_time_t(const time_point &time) noexcept {
    return duration_cast<seconds>(time.time_since_epoch()).count();
}

system_clock::time_point system_clock::from_time_t(time_t time) noexcept {
    return time_point(seconds(time));
}

} // namespace chrono

void this_thread::sleep_for(const chrono::nanoseconds &time) {
    if (time.count() > 0)
        __libcpp_thread_sleep_for(time);
}

// Every token stands for the host's source.
random_device::random_device(const string &) {}
random_device::~random_device() = default;

unsigned random_device::operator()() {
    unsigned value;
    if (getentropy(&value, sizeof value) != 0)
        __throw_system_error(errno, "getentropy");
    return value;
}

double random_device::entropy() const noexcept {
    return 32;
}

_LIBCPP_END_NAMESPACE_STD
