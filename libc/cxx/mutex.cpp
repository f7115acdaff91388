// Mutexes, condition variables and call_once, over POSIX's.
#include <condition_variable>
#include <mutex>
#include <utility>

extern "C" {
#include "libc/threads/once.h"
}

_LIBCPP_BEGIN_NAMESPACE_STD

static void check(int error, const char *what) {
    if (error)
        __throw_system_error(error, what);
}

#define OVER_POSIX_MUTEX(name)                                                                     \
    void name::lock() {                                                                            \
        check(pthread_mutex_lock(&__m_), #name "::lock");                                          \
    }                                                                                              \
    bool name::try_lock() noexcept {                                                               \
        return pthread_mutex_trylock(&__m_) == 0;                                                  \
    }                                                                                              \
    void name::unlock() noexcept {                                                                 \
        pthread_mutex_unlock(&__m_);                                                               \
    }

OVER_POSIX_MUTEX(mutex)
OVER_POSIX_MUTEX(recursive_mutex)

mutex::~mutex() noexcept = default;
recursive_mutex::~recursive_mutex() = default;

recursive_mutex::recursive_mutex() {
    check(__libcpp_recursive_mutex_init(&__m_), "recursive_mutex");
}

timed_mutex::timed_mutex() : __locked_(false) {}
timed_mutex::~timed_mutex() = default;

void timed_mutex::lock() {
    unique_lock held(__m_);
    __cv_.wait(held, [this] { return !__locked_; });
    __locked_ = true;
}

bool timed_mutex::try_lock() noexcept {
    lock_guard held(__m_);
    return !exchange(__locked_, true);
}

void timed_mutex::unlock() noexcept {
    lock_guard held(__m_);
    __locked_ = false;
    __cv_.notify_one();
}

condition_variable::~condition_variable() {
    pthread_cond_destroy(&__cv_);
}

void condition_variable::notify_one() noexcept {
    pthread_cond_signal(&__cv_);
}

void condition_variable::notify_all() noexcept {
    pthread_cond_broadcast(&__cv_);
}

void condition_variable::wait(unique_lock<mutex> &held) noexcept {
    check(held.owns_lock() ? pthread_cond_wait(&__cv_, held.mutex()->native_handle()) : EPERM,
          "condition_variable::wait");
}

void condition_variable::__do_timed_wait(
    unique_lock<mutex> &held,
    chrono::time_point<chrono::system_clock, chrono::nanoseconds> end) noexcept {
    timespec deadline = __convert_to_timespec<timespec>(end.time_since_epoch());
    int error = held.owns_lock()
                    ? pthread_cond_timedwait(&__cv_, held.mutex()->native_handle(), &deadline)
                    : EPERM;
    check(error == ETIMEDOUT ? 0 : error, "condition_variable::wait_until");
}

void __call_once(volatile once_flag::_State_type &state, void *argument, void (*function)(void *)) {
    __lanec_run_once(reinterpret_cast<uint64_t *>(const_cast<once_flag::_State_type *>(&state)),
                     function, argument);
}

_LIBCPP_END_NAMESPACE_STD
