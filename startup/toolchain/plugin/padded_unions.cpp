// clang gives a union the LLVM type of its most aligned member. On both GPUs, passing or returning
// it copies that type's fields, and so loses what other members keep in that member's padding.
// A hidden member that takes no room, but that LLVM aligns most, makes the type plain bytes.
#include "startup/toolchain/plugin/action.h"
#include "clang/AST/Attr.h"

namespace {

using namespace clang;

// A union whose size is no multiple of this gets a packed type, which does not pass it on.
constexpr unsigned HIDDEN_MEMBER_ALIGNMENT = 1 << 20;

bool has_padding(const ASTContext &context, QualType type) {
    const RecordDecl *record = context.getBaseElementType(type)->getAsRecordDecl();
    if (!record || record->isInvalidDecl())
        return false;
    uint64_t bits = 0;
    for (const FieldDecl *member : record->fields()) {
        if (has_padding(context, member->getType()))
            return true;
        bits += member->isBitField() ? 0 : context.getTypeSize(member->getType());
    }
    return !record->isUnion() && bits < context.getTypeSize(context.getCanonicalTagType(record));
}

void add_hidden_member(ASTContext &context, RecordDecl *record) {
    QualType vector =
        context.getVectorType(context.CharTy, HIDDEN_MEMBER_ALIGNMENT, VectorKind::Generic);
    FieldDecl *member = add_member(record, array_of(context, vector, 0));
    member->addAttr(PackedAttr::CreateImplicit(context));
}

// The union's layout must not be asked for before the member is there.
struct UnionRewriter : ASTConsumer {
    void HandleTagDeclDefinition(TagDecl *tag) override {
        if (!tag->isUnion() || tag->isInvalidDecl() || tag->isDependentType())
            return;
        ASTContext &context = tag->getASTContext();
        auto *record = cast<RecordDecl>(tag);
        if (llvm::any_of(record->fields(), [&](const FieldDecl *member) {
                return has_padding(context, member->getType());
            }))
            add_hidden_member(context, record);
    }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): clang is built without exceptions
const Registration<UnionRewriter> registration("lanec-unions", "unions by value");

} // namespace
