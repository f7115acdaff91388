// On NVPTX clang passes a struct to a variadic function as its separate members, each at its own
// alignment, while va_arg reads it whole. Cast to a union with an array, it travels as one piece.
#include "startup/toolchain/plugin/action.h"
#include "clang/AST/ExprCXX.h"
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
    const auto *cast = dyn_cast<ImplicitCastExpr>(argument);
    if (layout.Width == 0 || layout.Width % layout.Align != 0 ||
        (cast && cast->getCastKind() == CK_ToUnion))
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
    QualType callee = isa<CXXMemberCallExpr>(call) ? Expr::findBoundMemberType(call->getCallee())
                                                   : call->getCallee()->getType()->getPointeeType();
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
        for (Decl *declaration : declarations)
            if (declaration->getASTContext().getTargetInfo().getTriple().isNVPTX())
                rewrite(declaration);
        return true;
    }

    void HandleInlineFunctionDefinition(FunctionDecl *function) override {
        HandleTopLevelDecl(DeclGroupRef(function));
    }

    // A template comes again for each instantiation.
    static void rewrite(Decl *declaration) {
        if (declaration->isInvalidDecl() || declaration->isTemplated())
            return;
        ASTContext &context = declaration->getASTContext();
        if (isa<NamespaceDecl, LinkageSpecDecl>(declaration))
            for (Decl *member : cast<DeclContext>(declaration)->decls())
                rewrite(member);
        if (auto *variable = dyn_cast<VarDecl>(declaration))
            rewrite(context, variable->getInit());
        if (auto *constructor = dyn_cast<CXXConstructorDecl>(declaration))
            for (CXXCtorInitializer *initializer : constructor->inits())
                rewrite(context, initializer->getInit());
        rewrite(context, declaration->getBody());
    }

    // No recursion, since generated code can nest very deeply.
    static void rewrite(ASTContext &context, Stmt *body) {
        for (llvm::SmallVector<Stmt *> pending = {body}; !pending.empty();) {
            Stmt *statement = pending.pop_back_val();
            if (!statement)
                continue;
            auto *call = dyn_cast<CallExpr>(statement);
            if (call && !call->containsErrors() && !call->isInstantiationDependent())
                wrap_arguments(context, call);
            pending.append(statement->child_begin(), statement->child_end());
        }
    }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): clang is built without exceptions
const Registration<CallRewriter> registration("lanec-varargs", "structs as varargs");

} // namespace
