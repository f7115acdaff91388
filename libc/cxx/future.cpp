// Futures and promises, so far as they hold no value, and what is put off until a thread's end.
#include <condition_variable>
#include <future>
#include <utility>

_LIBCPP_BEGIN_NAMESPACE_STD

namespace {

struct future_errors : error_category {
    const char *name() const noexcept override {
        return "future";
    }
    string message(int code) const override {
        switch (future_errc(code)) {
        case future_errc::future_already_retrieved:
            return "Future already retrieved";
        case future_errc::promise_already_satisfied:
            return "Promise already satisfied";
        case future_errc::no_state:
            return "No associated state";
        case future_errc::broken_promise:
            return "Broken promise";
        }
        return "Unknown error";
    }
};

struct last_wish {
    last_wish *next;
    __assoc_sub_state *state; // or else these:
    condition_variable *condition;
    mutex *held;
};

void grant(void *list) {
    for (auto *wish = static_cast<last_wish *>(list); wish; delete exchange(wish, wish->next))
        if (wish->state) {
            wish->state->__make_ready();
            wish->state->__release_shared();
        } else {
            wish->condition->notify_all();
            wish->held->unlock();
        }
}

// A key's destructor runs after those of the thread's objects.
void at_thread_exit(last_wish wish) {
    static const pthread_key_t key = [] {
        pthread_key_t made;
        if (int error = pthread_key_create(&made, grant))
            __throw_system_error(error, "pthread_key_create");
        return made;
    }();
    wish.next = static_cast<last_wish *>(pthread_getspecific(key));
    auto kept = make_unique<last_wish>(wish);
    if (int error = pthread_setspecific(key, kept.get()))
        __throw_system_error(error, "pthread_setspecific");
    ignore = kept.release();
}

void make_ready_at_thread_exit(__assoc_sub_state *state) {
    at_thread_exit({nullptr, state, nullptr, nullptr});
    state->__add_shared();
}

void require_unset(const __assoc_sub_state &state) {
    if (state.__has_value())
        __throw_future_error(future_errc::promise_already_satisfied);
}

__assoc_sub_state &existing(__assoc_sub_state *state) {
    if (!state)
        __throw_future_error(future_errc::no_state);
    return *state;
}

void release(__assoc_sub_state *state) {
    if (state)
        state->__release_shared();
}

} // namespace

const error_category &future_category() noexcept {
    [[clang::no_destroy]] static constinit const future_errors category;
    return category;
}

future_error::future_error(error_code code) : logic_error(code.message()), __ec_(code) {}
future_error::~future_error() noexcept = default;

void notify_all_at_thread_exit(condition_variable &condition, unique_lock<mutex> held) {
    at_thread_exit({nullptr, nullptr, &condition, held.mutex()});
    held.release();
}

// It does not use the object, which only a std::thread has.
void __thread_struct::__make_ready_at_thread_exit(__assoc_sub_state *state) {
    make_ready_at_thread_exit(state);
}

void __assoc_sub_state::__on_zero_shared() noexcept {
    delete this;
}

void __assoc_sub_state::__execute() {
    __throw_future_error(future_errc::no_state);
}

void __assoc_sub_state::__make_ready() {
    lock_guard held(__mut_);
    __state_ |= ready;
    __cv_.notify_all();
}

void __assoc_sub_state::set_value() {
    lock_guard held(__mut_);
    require_unset(*this);
    __state_ |= __constructed | ready;
    __cv_.notify_all();
}

void __assoc_sub_state::set_exception(exception_ptr exception) {
    lock_guard held(__mut_);
    require_unset(*this);
    __exception_ = std::move(exception);
    __state_ |= ready;
    __cv_.notify_all();
}

void __assoc_sub_state::set_value_at_thread_exit() {
    lock_guard held(__mut_);
    require_unset(*this);
    make_ready_at_thread_exit(this);
    __state_ |= __constructed;
}

void __assoc_sub_state::set_exception_at_thread_exit(exception_ptr exception) {
    lock_guard held(__mut_);
    require_unset(*this);
    make_ready_at_thread_exit(this);
    __exception_ = std::move(exception);
}

// The first to wait for a deferred function runs it, and does not take the lock again.
void __assoc_sub_state::__sub_wait(unique_lock<mutex> &held) {
    if (__state_ & deferred) {
        __state_ &= ~unsigned(deferred);
        held.unlock();
        __execute();
    } else {
        __cv_.wait(held, [this] { return __is_ready(); });
    }
}

void __assoc_sub_state::wait() {
    unique_lock held(__mut_);
    __sub_wait(held);
}

void __assoc_sub_state::copy() {
    wait();
    if (__exception_)
        rethrow_exception(__exception_);
}

future<void>::future(__assoc_sub_state *state) : __state_(state) {
    state->__attach_future();
}

future<void>::~future() {
    release(__state_);
}

void future<void>::get() {
    future taken = std::move(*this);
    existing(taken.__state_).copy();
}

shared_future<void>::~shared_future() {
    release(__state_);
}

shared_future<void> &shared_future<void>::operator=(const shared_future &other) {
    shared_future(other).swap(*this);
    return *this;
}

promise<void>::promise() : __state_(new __assoc_sub_state) {}

// NOLINTNEXTLINE(bugprone-exception-escape): the state has no value yet
promise<void>::~promise() {
    if (__state_ && !__state_->__has_value() && __state_->use_count() > 1)
        __state_->set_exception(make_exception_ptr(future_error(future_errc::broken_promise)));
    release(__state_);
}

future<void> promise<void>::get_future() {
    return future<void>(&existing(__state_));
}

void promise<void>::set_value() {
    existing(__state_).set_value();
}

void promise<void>::set_exception(exception_ptr exception) {
    existing(__state_).set_exception(std::move(exception));
}

void promise<void>::set_value_at_thread_exit() {
    existing(__state_).set_value_at_thread_exit();
}

void promise<void>::set_exception_at_thread_exit(exception_ptr exception) {
    existing(__state_).set_exception_at_thread_exit(std::move(exception));
}

_LIBCPP_END_NAMESPACE_STD
