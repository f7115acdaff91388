// The plugin's rewrites know only calls, so while they run each invoke is taken apart.
#ifndef STARTUP_TOOLCHAIN_LANGUAGE_INVOKES_H
#define STARTUP_TOOLCHAIN_LANGUAGE_INVOKES_H

#include <llvm/IR/Instructions.h>

void open_invokes(llvm::Module &object);
void open_invoke(llvm::InvokeInst &invoke);
void close_invokes(llvm::Module &object);

// For each static whose constructor may throw. It comes while clang's locals are all in memory.
void guard_throwing_statics(llvm::Module &object);

#endif
