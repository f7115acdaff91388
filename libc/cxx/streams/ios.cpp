// What every stream has: its state, its locale, and the program's words and callbacks.
#include "libc/cxx/streams/streams.h"

#include <__algorithm/copy.h>
#include <cstdlib>
#include <cstring>
#include <streambuf>
#include <utility>

_LIBCPP_BEGIN_NAMESPACE_STD

namespace {

struct stream_errors : error_category {
    const char *name() const noexcept override {
        return "iostream";
    }
    string message(int code) const override {
        return code == int(io_errc::stream) ? "iostream error" : "Unknown error";
    }
};

locale &locale_of(ios_base &stream) {
    return reinterpret_cast<locale &>(stream.__loc_);
}

// A list's capacity is its size. New items are zero.
template <class Item> bool extend(Item *&items, size_t size, size_t wanted) {
    if (wanted <= size)
        return true;
    auto *grown = static_cast<Item *>(realloc(items, wanted * sizeof(Item)));
    if (!grown)
        return false;
    memset(grown + size, 0, (wanted - size) * sizeof(Item));
    items = grown;
    return true;
}

template <class Item> Item &word_at(ios_base &stream, Item *&items, size_t &size, int index) {
    if (index < 0 || !extend(items, size, size_t(index) + 1)) {
        static Item nowhere;
        stream.setstate(ios_base::badbit);
        return nowhere = {};
    }
    size = max(size, size_t(index) + 1);
    return items[index];
}

// All but the locale, the buffer and the lists.
void set_values(ios_base &stream, const ios_base &from) {
    stream.flags(from.flags());
    stream.precision(from.precision());
    stream.width(from.width());
}

void swap_lists(ios_base &one, ios_base &other) {
    swap(one.__fn_, other.__fn_);
    swap(one.__index_, other.__index_);
    swap(one.__event_size_, other.__event_size_);
    swap(one.__iarray_, other.__iarray_);
    swap(one.__iarray_size_, other.__iarray_size_);
    swap(one.__parray_, other.__parray_);
    swap(one.__parray_size_, other.__parray_size_);
}

// For a catch block.
void note_exception(ios_base &stream, ios_base::iostate bit) {
    stream.__rdstate_ |= bit;
    if (__lanec_asks_for_failures && stream.__exceptions_ & bit)
        throw;
}

} // namespace

const error_category &iostream_category() noexcept {
    [[clang::no_destroy]] static constinit const stream_errors category;
    return category;
}

ios_base::failure::failure(const string &what, const error_code &code) : system_error(code, what) {}
ios_base::failure::failure(const char *what, const error_code &code) : system_error(code, what) {}
ios_base::failure::~failure() noexcept = default;

const ios_base::fmtflags ios_base::boolalpha, ios_base::dec, ios_base::fixed, ios_base::hex,
    ios_base::internal, ios_base::left, ios_base::oct, ios_base::right, ios_base::scientific,
    ios_base::showbase, ios_base::showpoint, ios_base::showpos, ios_base::skipws, ios_base::unitbuf,
    ios_base::uppercase, ios_base::adjustfield, ios_base::basefield, ios_base::floatfield;
const ios_base::iostate ios_base::badbit, ios_base::eofbit, ios_base::failbit, ios_base::goodbit;
const ios_base::openmode ios_base::app, ios_base::ate, ios_base::binary, ios_base::in,
    ios_base::out, ios_base::trunc, ios_base::noreplace;

void ios_base::init(void *buffer) {
    __fmtflags_ = skipws | dec;
    __precision_ = 6;
    __width_ = 0;
    __rdstate_ = buffer ? goodbit : badbit;
    __exceptions_ = goodbit;
    __rdbuf_ = buffer;
    new (&__loc_) locale;
    __fn_ = nullptr;
    __index_ = nullptr;
    __iarray_ = nullptr;
    __parray_ = nullptr;
    __event_size_ = __iarray_size_ = __parray_size_ = 0;
}

ios_base::~ios_base() {
    if (!__loc_) // An exception came before init.
        return;
    __call_callbacks(erase_event);
    locale_of(*this).~locale();
    free(__fn_);
    free(__index_);
    free(__iarray_);
    free(__parray_);
}

// This one has not met init.
void ios_base::move(ios_base &from) {
    init(nullptr);
    set_values(*this, from);
    __rdstate_ = from.__rdstate_;
    __exceptions_ = from.__exceptions_;
    locale_of(*this) = locale_of(from);
    swap_lists(*this, from);
}

void ios_base::swap(ios_base &other) noexcept {
    other.flags(flags(other.flags()));
    other.precision(precision(other.precision()));
    other.width(width(other.width()));
    std::swap(__rdstate_, other.__rdstate_);
    std::swap(__exceptions_, other.__exceptions_);
    std::swap(__loc_, other.__loc_);
    swap_lists(*this, other);
}

void ios_base::copyfmt(const ios_base &from) {
    if (!extend(__fn_, __event_size_, from.__event_size_) ||
        !extend(__index_, __event_size_, from.__event_size_) ||
        !extend(__iarray_, __iarray_size_, from.__iarray_size_) ||
        !extend(__parray_, __parray_size_, from.__parray_size_))
        __throw_bad_alloc();
    __event_size_ = from.__event_size_;
    __iarray_size_ = from.__iarray_size_;
    __parray_size_ = from.__parray_size_;
    copy(from.__fn_, from.__fn_ + __event_size_, __fn_);
    copy(from.__index_, from.__index_ + __event_size_, __index_);
    copy(from.__iarray_, from.__iarray_ + __iarray_size_, __iarray_);
    copy(from.__parray_, from.__parray_ + __parray_size_, __parray_);
    set_values(*this, from);
    locale_of(*this) = from.getloc();
}

void ios_base::clear(iostate state) {
    __rdstate_ = __rdbuf_ ? state : state | badbit;
    if (__lanec_asks_for_failures && __rdstate_ & __exceptions_)
        throw failure("basic_ios::clear");
}

void ios_base::exceptions(iostate mask) _LANEC_PREFERRED {
    BRING_IN(__lanec_asks_for_failures);
    __exceptions_ = mask;
    clear(__rdstate_);
}

void ios_base::__set_badbit_and_consider_rethrow() {
    note_exception(*this, badbit);
}

void ios_base::__set_failbit_and_consider_rethrow() {
    note_exception(*this, failbit);
}

locale ios_base::getloc() const {
    return locale_of(const_cast<ios_base &>(*this));
}

locale ios_base::imbue(const locale &next) {
    locale old = exchange(locale_of(*this), next);
    __call_callbacks(imbue_event);
    return old;
}

char __lanec_widen(const ios_base &stream, char c) {
    return __has_own_facets(stream) ? use_facet<ctype<char>>(stream.getloc()).widen(c) : c;
}

constinit atomic<int> ios_base::__xindex_;

int ios_base::xalloc() {
    return __xindex_.fetch_add(1, memory_order_relaxed);
}

long &ios_base::iword(int index) {
    return word_at(*this, __iarray_, __iarray_size_, index);
}

void *&ios_base::pword(int index) {
    return word_at(*this, __parray_, __parray_size_, index);
}

void ios_base::register_callback(event_callback callback, int index) {
    if (!extend(__fn_, __event_size_, __event_size_ + 1) ||
        !extend(__index_, __event_size_, __event_size_ + 1))
        return setstate(badbit);
    __fn_[__event_size_] = callback;
    __index_[__event_size_++] = index;
}

void ios_base::__call_callbacks(event happening) {
    for (size_t i = __event_size_; i--;)
        __fn_[i](happening, *this, __index_[i]);
}

// The standard streams are always there, and always in step with C's.
ios_base::Init::Init() = default;
ios_base::Init::~Init() = default;

bool ios_base::sync_with_stdio(bool is_wanted) {
    static bool was_wanted = true;
    return exchange(was_wanted, is_wanted);
}

template <> streambuf::basic_streambuf() {
    BRING_IN(__lanec_makes_buffers);
}

template <> streambuf::~basic_streambuf() {
    if (__lanec_forget_buffer)
        __lanec_forget_buffer(this);
}

extern "C" void __lanec_flush_buffer(void *buffer) {
    try {
        static_cast<streambuf *>(buffer)->pubsync();
    } catch (...) { // NOLINT(bugprone-empty-catch): nobody is left to tell
    }
}

_LIBCPP_END_NAMESPACE_STD
