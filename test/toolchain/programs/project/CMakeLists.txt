cmake_minimum_required(VERSION 3.16)
project(checksum C)

include(CheckFunctionExists)
include(CheckIncludeFile)
include(CheckTypeSize)
check_function_exists(strdup HAVE_STRDUP)
check_function_exists(fork HAVE_FORK)
check_include_file(sys/epoll.h HAVE_EPOLL)
check_type_size(long LONG_SIZE)
if(NOT HAVE_STRDUP OR HAVE_FORK OR HAVE_EPOLL OR NOT LONG_SIZE EQUAL 8 OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8
   OR NOT CMAKE_C_BYTE_ORDER STREQUAL LITTLE_ENDIAN OR NOT CMAKE_C_COMPILER_VERSION MATCHES "^22")
  message(FATAL_ERROR "a probe gave the wrong answer")
endif()

add_library(checksum STATIC checksum.c)
add_executable(check check.c)
target_link_libraries(check checksum m)

enable_testing()
add_test(NAME right COMMAND check abc 294)
add_test(NAME wrong COMMAND check abc 295)
set_tests_properties(wrong PROPERTIES WILL_FAIL TRUE)
