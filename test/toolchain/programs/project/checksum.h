#ifndef TEST_TOOLCHAIN_PROGRAMS_PROJECT_CHECKSUM_H
#define TEST_TOOLCHAIN_PROGRAMS_PROJECT_CHECKSUM_H

unsigned checksum(const char *text);

#endif
