// Replaces virtual functions of objects that LLVM makes, where it has no option or hook.
#ifndef STARTUP_TOOLCHAIN_IR_VIRTUAL_TABLE_H
#define STARTUP_TOOLCHAIN_IR_VIRTUAL_TABLE_H

#include <algorithm>
#include <cstdint>
#include <cstring>

// All objects that get one table must be of one class.
class VirtualTable {
    // A table's length is not known; the longest has about 500 functions.
    enum { HEADER = 2, ENTRIES = 1024 };
    void *copy[HEADER + ENTRIES];
    void **original;

  public:
    // False if the object has it already.
    bool give_to(const void *object) {
        void **&table = *static_cast<void ***>(const_cast<void *>(object));
        if (table == copy + HEADER)
            return false;
        original = table;
        std::copy_n(table - HEADER, HEADER + ENTRIES, copy);
        table = copy + HEADER;
        return true;
    }

    // After each give_to that is true. Returns LLVM's own function.
    template <class Member, class Function> Function *replace(Member member, Function *ours) {
        // In the C++ ABI of Linux, a pointer to a virtual function starts with its offset.
        uintptr_t offset;
        memcpy(&offset, &member, sizeof offset);
        copy[HEADER + offset / sizeof(void *)] = reinterpret_cast<void *>(ours);
        return reinterpret_cast<Function *>(original[offset / sizeof(void *)]);
    }
};

#endif
