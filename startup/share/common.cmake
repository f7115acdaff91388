# What the two toolchain files share.
get_filename_component(lanec_prefix "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER "${lanec_prefix}/bin/lanec-clang")
set(CMAKE_C_COMPILER_TARGET ${CMAKE_SYSTEM_PROCESSOR})
if(NOT CMAKE_CROSSCOMPILING_EMULATOR)
  set(CMAKE_CROSSCOMPILING_EMULATOR "${lanec_prefix}/bin/lanec-run")
endif()

# CMake learns these by finding text in a linked program, and PTX spells text as numbers.
set(CMAKE_C_SIZEOF_DATA_PTR 8)
set(CMAKE_C_BYTE_ORDER LITTLE_ENDIAN)

# The host's libraries and headers are of no use to a GPU.
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
list(APPEND CMAKE_FIND_ROOT_PATH "${lanec_prefix}/lib/lanec")
