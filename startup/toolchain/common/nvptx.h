// The oldest GPU and PTX version that lanec's code needs; a driver compiles them for any newer GPU.
#ifndef STARTUP_TOOLCHAIN_COMMON_NVPTX_H
#define STARTUP_TOOLCHAIN_COMMON_NVPTX_H

#define NVPTX_BASE_PROCESSOR "sm_75"
#define NVPTX_BASE_FEATURE "+ptx78"

#endif
