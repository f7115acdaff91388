// What the link step and the driver agree on.
#ifndef STARTUP_TOOLCHAIN_LINK_FAILURE_STATUS_H
#define STARTUP_TOOLCHAIN_LINK_FAILURE_STATUS_H

// The link step's status after an error, which the driver turns into 1. To any other status clang
// would add that "nvlink" or "ld.lld" has failed.
enum { LINK_FAILED = 74 };

#endif
