// std::thread, over POSIX's.
#include <thread>
#include <unistd.h>

_LIBCPP_BEGIN_NAMESPACE_STD

thread::~thread() {
    if (joinable())
        terminate();
}

void thread::join() {
    if (int error = joinable() ? pthread_join(__t_, nullptr) : EINVAL)
        __throw_system_error(error, "thread::join");
    __t_ = {};
}

void thread::detach() {
    if (int error = joinable() ? pthread_detach(__t_) : EINVAL)
        __throw_system_error(error, "thread::detach");
    __t_ = {};
}

unsigned thread::hardware_concurrency() noexcept {
    return unsigned(sysconf(_SC_NPROCESSORS_ONLN));
}

// It holds nothing: future.cpp keeps what is put off until a thread's end.
__thread_struct::__thread_struct() : __p_(nullptr) {}
__thread_struct::~__thread_struct() = default;

__thread_specific_ptr<__thread_struct> &__thread_local_data() {
    [[clang::no_destroy]] static __thread_specific_ptr<__thread_struct> key;
    return key;
}

_LIBCPP_END_NAMESPACE_STD
