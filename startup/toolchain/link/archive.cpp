// Reads archives through libLLVM, whose C API cannot.
#include "startup/toolchain/link/objects.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Object/Archive.h>

namespace {

void check(const object *file, llvm::Error error) {
    if (error)
        fatal("%s: the archive is truncated or damaged: %s", file->name,
              toString(std::move(error)).c_str());
}

template <class Value> Value checked(const object *file, llvm::Expected<Value> value) {
    check(file, value.takeError());
    return std::move(*value);
}

} // namespace

archive read_archive(const object *file) {
    // Never freed, since it owns the members of a thin archive.
    auto *reader =
        checked(file, llvm::object::Archive::create({{file->bytes, file->size}, file->name}))
            .release();
    archive result = {};
    llvm::DenseMap<uint64_t, object *> by_offset;
    llvm::Error error = llvm::Error::success();
    for (const auto &child : reader->children(error)) {
        const char *name =
            formatted("%s(%s)", file->name, checked(file, child.getName()).str().c_str());
        auto bytes = child.getBuffer();
        if (!bytes)
            fatal("%s: %s", name, toString(bytes.takeError()).c_str());
        auto *member = new object{name, bytes->data(), bytes->size(), file->from_lanec, nullptr};
        by_offset[child.getChildOffset()] = member;
        add_object(&result.members, member);
    }
    check(file, std::move(error));
    // GNU ar cannot always see into bitcode, so only lanec's own indexes are known to be whole.
    if (!file->from_lanec)
        return result;
    for (const auto &symbol : reader->symbols()) {
        add_string(&result.symbols, formatted("%s", symbol.getName().str().c_str()));
        add_object(&result.definers, by_offset[checked(file, symbol.getMember()).getChildOffset()]);
    }
    return result;
}
