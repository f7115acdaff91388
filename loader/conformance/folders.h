// The folders that lanec-test writes to: a scratch one, and that of --keep.
#ifndef LOADER_CONFORMANCE_FOLDERS_H
#define LOADER_CONFORMANCE_FOLDERS_H

#include "loader/conformance/settings.h"
#include "loader/conformance/suite.h"

// Each gives an absolute path to free, or fails with NULL.
char *make_scratch_folder(const char *parent);
char *make_keep_folder(const char *path);

void remove_tree(const char *path);

// The test's path as one file name, without .c.
char *kept_stem(const struct test *test);

// Copies all that a later run needs, besides the images.
bool keep_sources(const struct suite *suite, const struct settings *settings, const char *folder);

#endif
