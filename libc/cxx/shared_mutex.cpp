// The mutexes that have several owners at once. libc++'s timed members fix how their fields are
// used.
#include <mutex>
#include <shared_mutex>

_LIBCPP_BEGIN_NAMESPACE_STD

// All wait at the first gate while a writer has entered. That one waits at the second for the
// readers to leave.
__shared_mutex_base::__shared_mutex_base() : __state_(0) {}

void __shared_mutex_base::lock() {
    unique_lock held(__mut_);
    __gate1_.wait(held, [this] { return !(__state_ & __write_entered_); });
    __state_ |= __write_entered_;
    __gate2_.wait(held, [this] { return __state_ == __write_entered_; });
}

bool __shared_mutex_base::try_lock() {
    lock_guard held(__mut_);
    if (__state_)
        return false;
    __state_ = __write_entered_;
    return true;
}

void __shared_mutex_base::unlock() {
    lock_guard held(__mut_);
    __state_ = 0;
    __gate1_.notify_all();
}

void __shared_mutex_base::lock_shared() {
    unique_lock held(__mut_);
    __gate1_.wait(held, [this] { return !(__state_ & __write_entered_); });
    __state_++;
}

bool __shared_mutex_base::try_lock_shared() {
    lock_guard held(__mut_);
    if (__state_ & __write_entered_)
        return false;
    __state_++;
    return true;
}

void __shared_mutex_base::unlock_shared() {
    lock_guard held(__mut_);
    if (--__state_ == __write_entered_)
        __gate2_.notify_one();
}

shared_timed_mutex::shared_timed_mutex() = default;

#define AS_BASE(type, name)                                                                        \
    type shared_timed_mutex::name() {                                                              \
        return __base_.name();                                                                     \
    }

AS_BASE(void, lock)
AS_BASE(bool, try_lock)
AS_BASE(void, unlock)
AS_BASE(void, lock_shared)
AS_BASE(bool, try_lock_shared)
AS_BASE(void, unlock_shared)

recursive_timed_mutex::recursive_timed_mutex() : __count_(0) {}
recursive_timed_mutex::~recursive_timed_mutex() = default;

void recursive_timed_mutex::lock() {
    unique_lock held(__m_);
    __cv_.wait(held, [this] { return !__count_ || __id_ == this_thread::get_id(); });
    __id_ = this_thread::get_id();
    __count_++;
}

bool recursive_timed_mutex::try_lock() noexcept {
    lock_guard held(__m_);
    if (__count_ && __id_ != this_thread::get_id())
        return false;
    __id_ = this_thread::get_id();
    __count_++;
    return true;
}

void recursive_timed_mutex::unlock() noexcept {
    lock_guard held(__m_);
    if (--__count_)
        return;
    __id_ = {};
    __cv_.notify_one();
}

_LIBCPP_END_NAMESPACE_STD
