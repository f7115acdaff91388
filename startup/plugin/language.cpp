// Lifts clang's ban on variable-length arrays and _Thread_local for NVPTX. The back end handles
// the first, and the link step lowers the second.
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

namespace {

// Only a derived class may name the protected members.
struct TargetFeatures : clang::TargetInfo {
    static void enable(clang::TargetInfo &target) {
        target.*(&TargetFeatures::VLASupported) = true;
        target.*(&TargetFeatures::TLSSupported) = true;
    }
};

struct EnableFeatures : clang::PluginASTAction {
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &compiler,
                                                          llvm::StringRef) override {
        TargetFeatures::enable(compiler.getTarget());
        return std::make_unique<clang::ASTConsumer>();
    }

    bool ParseArgs(const clang::CompilerInstance &, const std::vector<std::string> &) override {
        return true;
    }

    ActionType getActionType() override {
        return AddAfterMainAction;
    }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): clang is built without exceptions
const clang::FrontendPluginRegistry::Add<EnableFeatures> registration("lanec", "C on NVPTX");

} // namespace
