// std::locale. Its names are those of libc's locales, and all of them have the same facets.
#include "libc/cxx/streams/streams.h"

#include <clocale>
#include <cstring>
#include <locale>
#include <typeinfo>
#include <utility>

_LIBCPP_BEGIN_NAMESPACE_STD

constinit const locale::__imp __classic_locale = {0, "C", 0, nullptr};

namespace {

using contents = locale::__imp;

constexpr contents *classic_contents = const_cast<contents *>(&__classic_locale);
constexpr const char *no_name = "*";

[[gnu::always_inline]] bool is_counted(const contents *locale) {
    return __lanec_makes_locales && locale != classic_contents;
}

contents *share(contents *locale) {
    if (is_counted(locale))
        __libcpp_atomic_refcount_increment(locale->owners);
    return locale;
}

void release(contents *locale) {
    if (!is_counted(locale) || __libcpp_atomic_refcount_decrement(locale->owners))
        return;
    for (size_t i = 0; i < locale->count; i++)
        locale->entries[i].value->__release_shared();
    operator delete(locale);
}

contents *from_libc(long *locale) {
    return locale ? reinterpret_cast<contents *>(locale) : classic_contents;
}

// With room for that many facets.
contents *make(const char *name, size_t room) {
    BRING_IN(__lanec_makes_locales);
    auto *made =
        static_cast<contents *>(operator new(sizeof(contents) + room * sizeof(contents::entry)));
    return new (made) contents{1, name, 0, reinterpret_cast<contents::entry *>(made + 1)};
}

void add(contents *locale, contents::entry entry) {
    entry.value->__add_shared();
    locale->entries[locale->count++] = entry;
}

contents *named(const char *name) {
    locale_t found = name ? newlocale(LC_ALL_MASK, name, nullptr) : nullptr;
    if (!found)
        throw runtime_error("there is no locale named '" + string(name ? name : "") +
                            "'; lanec has C and C.UTF-8");
    bool is_classic = strcmp(getlocalename_l(LC_CTYPE, found), "C") == 0;
    freelocale(found);
    return is_classic ? classic_contents : make("C.UTF-8", 0);
}

locale::category category_of(const locale::id *key) {
#define TRY(category, ...)                                                                         \
    if (key == &__VA_ARGS__::id)                                                                   \
        return locale::category;
    _LANEC_FACETS(TRY)
    return locale::none;
}

contents *mixed(const contents *base, const contents *other, locale::category wanted) {
    const char *name = no_name;
    if (base->name != no_name && other->name != no_name) {
        if ((wanted & locale::all) == locale::all)
            name = other->name;
        else if (!(wanted & locale::all) || strcmp(base->name, other->name) == 0)
            name = base->name;
    }
    contents *mix = make(name, base->count + other->count);
    for (size_t i = 0; i < base->count; i++)
        if (!(category_of(base->entries[i].key) & wanted))
            add(mix, base->entries[i]);
    for (size_t i = 0; i < other->count; i++)
        if (category_of(other->entries[i].key) & wanted)
            add(mix, other->entries[i]);
    return mix;
}

} // namespace

const locale::category locale::none, locale::collate, locale::ctype, locale::monetary,
    locale::numeric, locale::time, locale::messages, locale::all;

locale::locale() noexcept
    : __locale_(from_libc(__lanec_makes_locales ? __lanec_share_global_locale() : nullptr)) {}
locale::locale(const locale &other) noexcept : __locale_(share(other.__locale_)) {}
locale::locale(const char *name) : __locale_(named(name)) {}
locale::locale(const string &name) : locale(name.c_str()) {}
locale::locale(const locale &base, const locale &other, category wanted)
    : __locale_(mixed(base.__locale_, other.__locale_, wanted)) {}
locale::locale(const locale &base, const char *name, category wanted)
    : locale(base, locale(name), wanted) {}
locale::locale(const locale &base, const string &name, category wanted)
    : locale(base, locale(name), wanted) {}

void locale::__install_ctor(const locale &other, facet *added, long key) {
    const contents *base = other.__locale_;
    if (!added) {
        __locale_ = share(other.__locale_);
        return;
    }
    contents::entry entry = {reinterpret_cast<const id *>(key), added};
    __locale_ = make(no_name, base->count + 1);
    add(__locale_, entry);
    for (size_t i = 0; i < base->count; i++)
        if (base->entries[i].key != entry.key)
            add(__locale_, base->entries[i]);
}

locale::~locale() {
    release(__locale_);
}

const locale &locale::operator=(const locale &other) noexcept {
    locale copy(other);
    swap(__locale_, copy.__locale_);
    return *this;
}

string locale::name() const {
    return __locale_->name;
}

bool locale::operator==(const locale &other) const {
    return __locale_ == other.__locale_ ||
           (__locale_->name != no_name && strcmp(__locale_->name, other.__locale_->name) == 0);
}

const locale &locale::classic() {
    static constexpr struct {
        contents *locale;
    } image = {classic_contents};
    return reinterpret_cast<const locale &>(image);
}

locale locale::global(const locale &next) {
    contents *shared = share(next.__locale_);
    if (shared->name != no_name)
        setlocale(LC_ALL, shared->name);
    long *old = __lanec_swap_global_locale(is_counted(shared) ? &shared->owners : nullptr);
    return locale(__private_constructor_tag(), from_libc(old));
}

const locale::facet *__lanec_own_facet(const locale &locale, const locale::id &key) noexcept {
    for (size_t i = 0; __lanec_makes_locales && i < locale.__locale_->count; i++)
        if (locale.__locale_->entries[i].key == &key)
            return locale.__locale_->entries[i].value;
    return nullptr;
}

bool locale::has_facet(id &key) const {
    return __lanec_own_facet(*this, key);
}

const locale::facet *locale::use_facet(id &key) const {
    if (const facet *own = __lanec_own_facet(*this, key))
        return own;
    throw bad_cast();
}

long locale::id::__get() {
    return reinterpret_cast<long>(this);
}

locale::facet::~facet() = default;

void locale::facet::__on_zero_shared() noexcept {
    delete this;
}

_LIBCPP_END_NAMESPACE_STD
