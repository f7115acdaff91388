// A class's vtable is emitted with its destructor.
#include "libc/cxx/type_info.h"

std::type_info::~type_info() = default;

namespace __cxxabiv1 {

__class_type_info::~__class_type_info() = default;
__si_class_type_info::~__si_class_type_info() = default;
__vmi_class_type_info::~__vmi_class_type_info() = default;
__function_type_info::~__function_type_info() = default;
__pbase_type_info::~__pbase_type_info() = default;
__pointer_type_info::~__pointer_type_info() = default;
__pointer_to_member_type_info::~__pointer_to_member_type_info() = default;

// Nothing reads these kinds' members. With the first, clang emits the records of int and the like.
#define KIND(name)                                                                                 \
    struct name : std::type_info {                                                                 \
        ~name() override;                                                                          \
    };                                                                                             \
    name::~name() = default

KIND(__fundamental_type_info);
KIND(__array_type_info);
KIND(__enum_type_info);

} // namespace __cxxabiv1
