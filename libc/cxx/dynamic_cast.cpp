#include "libc/cxx/type_info.h"

#include <cstddef>
#include <cstdint>

using namespace __cxxabiv1;

namespace {

struct Part {
    const char *address;
    const std::type_info *type;
    bool is_public; // on the path by which it was reached
};

template <class Entry> Entry vtable_entry(const void *object, std::ptrdiff_t offset) {
    return *reinterpret_cast<const Entry *>(*static_cast<const char *const *>(object) + offset);
}

// With no object to look at, the whole and each virtual base are imagined far from one another.
const char *imagined_address(const std::type_info *type) {
    return reinterpret_cast<const char *>(reinterpret_cast<std::uintptr_t>(type) << 16);
}

// Visits the part and each of its bases, a virtual one once for each path to it.
template <bool is_real = true, class Visitor> void walk(Part part, const Visitor &visit) {
    visit(part);
    while (typeid(*part.type) == typeid(__si_class_type_info)) {
        part.type = static_cast<const __si_class_type_info *>(part.type)->base;
        visit(part);
    }
    if (typeid(*part.type) != typeid(__vmi_class_type_info))
        return;
    const auto *type = static_cast<const __vmi_class_type_info *>(part.type);
    for (const auto *base = type->bases; base != type->bases + type->base_count; base++) {
        std::ptrdiff_t offset = base->offset_and_flags >> type->OFFSET_SHIFT;
        const char *address = part.address + offset;
        if (base->offset_and_flags & type->IS_VIRTUAL)
            address = is_real ? part.address + vtable_entry<std::ptrdiff_t>(part.address, offset)
                              : imagined_address(base->type);
        walk<is_real>(
            {address, base->type, part.is_public && base->offset_and_flags & type->IS_PUBLIC},
            visit);
    }
}

struct Matches {
    const char *address = nullptr;
    bool is_public = false, is_ambiguous = false;

    void add(const char *found, bool found_is_public) {
        is_ambiguous |= address && address != found;
        is_public |= found_is_public;
        address = found;
    }

    const void *the_public_one() const {
        return is_public && !is_ambiguous ? address : nullptr;
    }
};

Matches find_in(Part whole, Part wanted) {
    Matches matches;
    walk({whole.address, whole.type, true}, [&](Part part) {
        if (part.address == wanted.address && *part.type == *wanted.type)
            matches.add(part.address, part.is_public);
    });
    return matches;
}

template <bool is_real>
const void *base_of(const void *object, const std::type_info &type, const std::type_info &wanted) {
    Matches matches;
    walk<is_real>({static_cast<const char *>(object), &type, true}, [&](Part part) {
        if (*part.type == wanted)
            matches.add(part.address, part.is_public);
    });
    return matches.the_public_one();
}

} // namespace

const void *__lanec_base_of(const void *object, const std::type_info &type,
                            const std::type_info &wanted) {
    return base_of<true>(object, type, wanted);
}

bool __lanec_has_base(const std::type_info &type, const std::type_info &wanted) {
    return base_of<false>(imagined_address(&type), type, wanted);
}

// First down from the source, and failing that across, by way of the whole object.
extern "C" const void *__dynamic_cast(const char *object, const std::type_info *type,
                                      const std::type_info *wanted, std::ptrdiff_t) {
    Part source{object, type, true};
    Part whole{object + vtable_entry<std::ptrdiff_t>(object, -16),
               vtable_entry<const std::type_info *>(object, -8), true};
    Matches derived;
    walk(whole, [&](Part part) {
        Matches inside = *part.type == *wanted ? find_in(part, source) : Matches{};
        if (inside.address)
            derived.add(part.address, inside.is_public);
    });
    if (const void *found = derived.the_public_one())
        return found;
    return find_in(whole, source).is_public ? __lanec_base_of(whole.address, *whole.type, *wanted)
                                            : nullptr;
}
