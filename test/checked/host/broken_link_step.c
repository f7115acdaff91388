// No input breaks an invariant of the link step, so this states a false one, built as that is.
#include "startup/toolchain/common/base.h"

int main(int argc, char **argv) {
    INVARIANT(argv[argc]);
}
