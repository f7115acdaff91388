# CMake toolchain file for AMD GPUs. Choose one with -DCMAKE_C_FLAGS=-mcpu=gfx1100.
set(CMAKE_SYSTEM_PROCESSOR amdgcn)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
