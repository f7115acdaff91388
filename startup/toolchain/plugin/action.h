// Each file of the plugin registers one consumer of the syntax tree, which sees it before clang's
// code generator does.
#ifndef STARTUP_TOOLCHAIN_PLUGIN_ACTION_H
#define STARTUP_TOOLCHAIN_PLUGIN_ACTION_H

#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

template <class Consumer> struct Action : clang::PluginASTAction {
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance &,
                                                          llvm::StringRef) override {
        return std::make_unique<Consumer>();
    }

    bool ParseArgs(const clang::CompilerInstance &, const std::vector<std::string> &) override {
        return true;
    }

    ActionType getActionType() override {
        return AddBeforeMainAction;
    }
};

template <class Consumer> using Registration = clang::FrontendPluginRegistry::Add<Action<Consumer>>;

inline clang::QualType array_of(const clang::ASTContext &context, clang::QualType element,
                                uint64_t count) {
    return context.getConstantArrayType(element, llvm::APInt(64, count), nullptr,
                                        clang::ArraySizeModifier::Normal, 0);
}

// The member has no name.
inline clang::FieldDecl *add_member(clang::RecordDecl *record, clang::QualType type) {
    auto *member = clang::FieldDecl::Create(record->getASTContext(), record, {}, {}, nullptr, type,
                                            nullptr, nullptr, false, clang::ICIS_NoInit);
    member->setImplicit();
    member->setAccess(clang::AS_public);
    record->addDecl(member);
    return member;
}

#endif
