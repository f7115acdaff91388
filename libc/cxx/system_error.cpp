// Error codes, their categories and the exception that carries one.
#include <cerrno>
#include <cstring>
#include <system_error>

_LIBCPP_BEGIN_NAMESPACE_STD

error_category::~error_category() noexcept = default;

error_condition error_category::default_error_condition(int code) const noexcept {
    return {code, *this};
}

bool error_category::equivalent(int code, const error_condition &condition) const noexcept {
    return default_error_condition(code) == condition;
}

bool error_category::equivalent(const error_code &code, int condition) const noexcept {
    return *this == code.category() && code.value() == condition;
}

string __do_message::message(int code) const {
    return strerror(code);
}

namespace {

struct generic_errors : __do_message {
    const char *name() const noexcept override {
        return "generic";
    }
};

struct system_errors : __do_message {
    const char *name() const noexcept override {
        return "system";
    }
    error_condition default_error_condition(int code) const noexcept override {
        return {code, code >= 0 && code <= EHWPOISON ? generic_category() : *this};
    }
};

string described(const string &what, const error_code &code) {
    return what + ": " + code.message();
}

} // namespace

const error_category &generic_category() noexcept {
    [[clang::no_destroy]] static constinit const generic_errors category;
    return category;
}

const error_category &system_category() noexcept {
    [[clang::no_destroy]] static constinit const system_errors category;
    return category;
}

string error_code::message() const {
    return __cat_->message(__val_);
}

string error_condition::message() const {
    return __cat_->message(__val_);
}

system_error::system_error(error_code code) : runtime_error(code.message()), __ec_(code) {}
system_error::system_error(error_code code, const string &what)
    : runtime_error(described(what, code)), __ec_(code) {}
system_error::system_error(error_code code, const char *what) : system_error(code, string(what)) {}
system_error::system_error(int code, const error_category &category)
    : system_error(error_code(code, category)) {}
system_error::system_error(int code, const error_category &category, const string &what)
    : system_error(error_code(code, category), what) {}
system_error::system_error(int code, const error_category &category, const char *what)
    : system_error(error_code(code, category), what) {}
system_error::~system_error() noexcept = default;

void __throw_system_error(int code, const char *what) {
    throw system_error(code, generic_category(), what);
}

_LIBCPP_END_NAMESPACE_STD
