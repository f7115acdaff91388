// A loop with no schedule clause may be divided in any way, and clang would give each thread one
// block of it. On a GPU neighbouring lanes should touch neighbouring memory, so here it steps by
// the stride that the runtime gives it.
#include "startup/toolchain/plugin/action.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/AST/StmtOpenMP.h"

extern "C" {
#include "libc/internal/link_step.h"
}

namespace {

using namespace clang;

struct LoopMarker : ASTConsumer, RecursiveASTVisitor<LoopMarker> {
    ASTContext *context = nullptr;

    void Initialize(ASTContext &given) override {
        context = &given;
    }

    bool HandleTopLevelDecl(DeclGroupRef group) override {
        for (Decl *declaration : group)
            if (context->getLangOpts().OpenMP && !context->getLangOpts().OpenMPSimd)
                TraverseDecl(declaration);
        return true;
    }

    Expr *converted(Expr *value, QualType type, CastKind kind) const {
        return ImplicitCastExpr::Create(*context, type, kind, value, nullptr, VK_PRValue, {});
    }

    // The increment is `variable = variable + 1`.
    void step_by_stride(OMPLoopDirective &loop) const {
        auto *assignment = cast<BinaryOperator>(loop.getInc()->IgnoreImplicit());
        auto *sum = cast<BinaryOperator>(assignment->getRHS()->IgnoreImplicit());
        Expr *stride = loop.getStrideVariable();
        sum->setRHS(converted(converted(stride, stride->getType(), CK_LValueToRValue),
                              sum->getType(), CK_IntegralCast));
    }

    // Given both clauses, clang orders only the SIMD lanes, of which there are none.
    static bool VisitOMPOrderedDirective(OMPOrderedDirective *ordered) {
        if (const auto *threads = ordered->getSingleClause<OMPThreadsClause>())
            for (OMPClause *const &clause : ordered->clauses())
                const_cast<OMPClause *&>(clause) = const_cast<OMPThreadsClause *>(threads);
        return true;
    }

    bool VisitOMPLoopDirective(OMPLoopDirective *loop) const {
        OpenMPDirectiveKind kind = loop->getDirectiveKind();
        if (!isOpenMPWorksharingDirective(kind) || isOpenMPGenericLoopDirective(kind) ||
            !loop->getStrideVariable())
            return true;
        uint64_t marks = 1;
        if (!loop->hasClausesOfKind<OMPScheduleClause>() &&
            !loop->hasClausesOfKind<OMPOrderedClause>()) {
            step_by_stride(*loop);
            marks |= OPENMP_LOOP_IS_CYCLIC;
        }
        if (isOpenMPParallelDirective(kind))
            marks |= OPENMP_LOOP_IS_REGION;
        auto *stride = cast<VarDecl>(cast<DeclRefExpr>(loop->getStrideVariable())->getDecl());
        QualType type = stride->getType();
        stride->setInit(IntegerLiteral::Create(
            *context, llvm::APInt(context->getIntWidth(type), marks), type, {}));
        return true;
    }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): clang is built without exceptions
const Registration<LoopMarker> registration("lanec-openmp-loops", "loops that coalesce");

} // namespace
