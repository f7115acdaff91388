// Which handler takes which type.
#include "libc/cxx/type_info.h"

extern "C" {
#include "libc/cxx/abi/exception.h"
#include <string.h>
}

using namespace __cxxabiv1;

namespace {

using Pointer = __pbase_type_info;

template <class Kind> const Kind *as(const std::type_info *type) {
    return typeid(*type) == typeid(Kind) ? static_cast<const Kind *>(type) : nullptr;
}

const Pointer *as_any_pointer(const std::type_info *type) {
    const Pointer *plain = as<__pointer_type_info>(type);
    return plain ? plain : as<__pointer_to_member_type_info>(type);
}

// Each object has records of its own for a class that it sees incomplete.
bool is_same(const std::type_info *one, const std::type_info *other, unsigned flags) {
    return *one == *other || (flags & Pointer::INCOMPLETE && !strcmp(one->name(), other->name()));
}

// But for what the two point to.
bool may_become(const Pointer &thrown, const Pointer &wanted) {
    const auto *member = as<__pointer_to_member_type_info>(&thrown),
               *wanted_member = as<__pointer_to_member_type_info>(&wanted);
    return !(thrown.flags & ~wanted.flags & Pointer::QUALIFIERS) &&
           !(wanted.flags & ~thrown.flags & Pointer::IS_NOEXCEPT) && !member == !wanted_member &&
           (!member || is_same(member->owner, wanted_member->owner, thrown.flags | wanted.flags));
}

// A level may gain a qualifier only if all above it are const.
bool differs_in_qualifiers(const Pointer *thrown, const Pointer *wanted) {
    while (!is_same(thrown->pointee, wanted->pointee, thrown->flags | wanted->flags)) {
        bool is_const = wanted->flags & Pointer::IS_CONST;
        thrown = as_any_pointer(thrown->pointee);
        wanted = as_any_pointer(wanted->pointee);
        if (!is_const || !thrown || !wanted || !may_become(*thrown, *wanted) ||
            (thrown->flags ^ wanted->flags) & Pointer::IS_NOEXCEPT)
            return false;
    }
    return true;
}

bool convert_to_base(const std::type_info &thrown, const std::type_info &wanted, void **address) {
    if (!*address)
        return __lanec_has_base(thrown, wanted);
    *address = const_cast<void *>(__lanec_base_of(*address, thrown, wanted));
    return *address;
}

// The handler of a pointer to a member is given the address of one.
void *null_of(const Pointer &type) {
    static const long of_data = -1, of_function[2] = {};
    if (as<__pointer_type_info>(&type))
        return nullptr;
    return const_cast<long *>(as<__function_type_info>(type.pointee) ? of_function : &of_data);
}

bool convert_pointer(const std::type_info &type, const Pointer &wanted, void **value) {
    if (type == typeid(nullptr)) {
        *value = null_of(wanted);
        return true;
    }
    const Pointer *thrown = as_any_pointer(&type);
    if (!thrown || !may_become(*thrown, wanted))
        return false;
    if (!as<__pointer_type_info>(thrown))
        return differs_in_qualifiers(thrown, &wanted);
    *value = *static_cast<void **>(*value);
    if (*wanted.pointee == typeid(void))
        return !as<__function_type_info>(thrown->pointee);
    return differs_in_qualifiers(thrown, &wanted) ||
           convert_to_base(*thrown->pointee, *wanted.pointee, value);
}

} // namespace

bool __lanec_can_catch(const void *handlers_type, const void *thrown_type, void **value) {
    const auto *wanted = static_cast<const std::type_info *>(handlers_type),
               *thrown = static_cast<const std::type_info *>(thrown_type);
    if (const Pointer *pointer = as_any_pointer(wanted))
        return convert_pointer(*thrown, *pointer, value);
    return *thrown == *wanted || convert_to_base(*thrown, *wanted, value);
}

bool __lanec_is_among(const void *const *types, const void *thrown_type, void *object) {
    for (; *types; types++)
        if (void *value = object; __lanec_can_catch(*types, thrown_type, &value))
            return true;
    return false;
}
