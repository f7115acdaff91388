# CMake toolchain file for NVIDIA GPUs.
set(CMAKE_SYSTEM_PROCESSOR nvptx64)
include("${CMAKE_CURRENT_LIST_DIR}/common.cmake")
