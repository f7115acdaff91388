// Lifts clang's ban on variable-length arrays and _Thread_local for NVPTX. The back end handles
// the first, and the link step lowers the second.
#include "startup/toolchain/plugin/action.h"
#include "clang/Basic/TargetInfo.h"

namespace {

// Only a derived class may name the protected members.
struct TargetFeatures : clang::TargetInfo {
    static void enable(clang::TargetInfo &target) {
        target.*(&TargetFeatures::VLASupported) = true;
        target.*(&TargetFeatures::TLSSupported) = true;
    }
};

struct FeatureEnabler : clang::ASTConsumer {
    void Initialize(clang::ASTContext &context) override {
        TargetFeatures::enable(const_cast<clang::TargetInfo &>(context.getTargetInfo()));
    }
};

// NOLINTNEXTLINE(bugprone-throwing-static-initialization): clang is built without exceptions
const Registration<FeatureEnabler> registration("lanec", "C on NVPTX");

} // namespace
