// The records that clang emits for types, as the Itanium C++ ABI lays them out.
#ifndef LIBC_CXX_TYPE_INFO_H
#define LIBC_CXX_TYPE_INFO_H

#include <typeinfo>

namespace __cxxabiv1 {

struct __class_type_info : std::type_info {
    ~__class_type_info() override;
    // None is ever deleted, so a class's record is no reason to link the heap.
    static void operator delete(void *) {}
};

// One public base, at offset zero.
struct __si_class_type_info : __class_type_info {
    ~__si_class_type_info() override;
    const __class_type_info *base;
};

struct __vmi_class_type_info : __class_type_info {
    ~__vmi_class_type_info() override;
    enum { IS_VIRTUAL = 1, IS_PUBLIC = 2, OFFSET_SHIFT = 8 };
    unsigned flags, base_count;
    struct {
        const __class_type_info *type;
        long offset_and_flags; // of a virtual base, where the vtable has its offset
    } bases[1];
};

struct __function_type_info : std::type_info {
    ~__function_type_info() override;
};

struct __pbase_type_info : std::type_info {
    ~__pbase_type_info() override;
    enum : unsigned { IS_CONST = 1, QUALIFIERS = 7, INCOMPLETE = 0x18, IS_NOEXCEPT = 0x40 };
    unsigned flags; // of what it points to
    const std::type_info *pointee;
};

struct __pointer_type_info : __pbase_type_info {
    ~__pointer_type_info() override;
};

struct __pointer_to_member_type_info : __pbase_type_info {
    ~__pointer_to_member_type_info() override;
    const __class_type_info *owner;
};

} // namespace __cxxabiv1

// The object's one public base of that type, which may be itself; or null.
const void *__lanec_base_of(const void *object, const std::type_info &type,
                            const std::type_info &wanted);
// Whether an object of the type would have one.
bool __lanec_has_base(const std::type_info &type, const std::type_info &wanted);

#endif
