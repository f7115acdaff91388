// On NVPTX clang passes a struct to a variadic function as its separate members, each at its own
// alignment, while va_arg reads it whole. Cast to a union with an array, it travels as one piece.
#include "startup/toolchain/plugin/action.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/TargetInfo.h"

namespace {

using namespace clang;

QualType unit_of(ASTContext &context, unsigned bits) {
    if (bits <= 64)
        return context.getIntTypeForBitwidth(bits, false);
    return context.getVectorType(context.UnsignedLongTy, bits / 64, VectorKind::Generic);
}

Expr *in_one_piece(ASTContext &context, Expr *argument) {
    TypeInfo layout = context.getTypeInfo(argument->getType());
    if (layout.Width == 0 || layout.Width % layout.Align != 0)
        return argument;
    RecordDecl *both = context.buildImplicitRecord("__lanec_argument", TagTypeKind::Union);
    both->startDefinition();
    add_member(both,
               array_of(context, unit_of(context, layout.Align), layout.Width / layout.Align));
    add_member(both, argument->getType());
    both->completeDefinition();
    return ImplicitCastExpr::Create(context, context.getCanonicalTagType(both), CK_ToUnion,
                                    argument, nullptr, VK_PRValue, {});
}

void wrap_arguments(ASTContext &context, CallExpr *call) {
    QualType callee = call->getCallee()->getType()->getPointeeType();
    const auto *prototype = callee.isNull() ? nullptr : callee->getAs<FunctionProtoType>();
    if (!prototype || !prototype->isVariadic() || call->getBuiltinCallee())
        return;
    for (unsigned i = prototype->getNumParams(); i < call->getNumArgs(); i++)
        if (call->getArg(i)->getType()->isRecordType() ||
            call->getArg(i)->getType()->isAnyComplexType())
            call->setArg(i, in_one_piece(context, call->getArg(i)));
}

struct CallRewriter : ASTConsumer {
    bool HandleTopLevelDecl(DeclGroupRef declarations) override {
        for (Decl *declaration : declarations) {
            ASTContext &context = declaration->getASTContext();
            if (context.getTargetInfo().getTriple().isNVPTX() && !context.getLangOpts().CPlusPlus &&
                !declaration->isInvalidDecl())
                rewrite(context, declaration->getBody());
        }
        return true;
    }

    // No recursion, since generated code can nest very deeply.
    static void rewrite(ASTContext &context, Stmt *body) {
        for (llvm::SmallVector<Stmt *> pending = {body}; !pending.empty();) {
            Stmt *statement = pending.pop_back_val();
            if (!statement)
                continue;
            auto *call = dyn_cast<CallExpr>(statement);
            if (call && !call->containsErrors())
                wrap_arguments(context, call);
            pending.append(statement->child_begin(), statement->child_end());
        }
    }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): clang is built without exceptions
const Registration<CallRewriter> registration("lanec-varargs", "structs as varargs");

} // namespace
