// The folders that lanec-test writes to: a scratch one, and that of --keep.
#ifndef TEST_RUNNER_FOLDERS_H
#define TEST_RUNNER_FOLDERS_H

#include "test/runner/settings.h"
#include "test/runner/suite.h"

// Each gives an absolute path to free, or fails with NULL.
char *make_scratch_folder(const char *parent);
char *make_keep_folder(const char *path);

void remove_tree(const char *path);

// The test's path as one file name, without .c.
char *kept_stem(const struct test *test);

// Copies all that a later run needs, besides the images.
bool keep_sources(const struct suite *suite, const struct settings *settings, const char *folder);

#endif
