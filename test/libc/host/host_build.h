// Our libc's host build stands beside the host's own, with device_ before every name.
#ifndef TEST_LIBC_HOST_HOST_BUILD_H
#define TEST_LIBC_HOST_HOST_BUILD_H

#define OURS(name) extern __typeof__(name) device_##name

#endif
