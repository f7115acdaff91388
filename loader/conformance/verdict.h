// Comparing what a run did with what its test expects.
#ifndef LOADER_CONFORMANCE_VERDICT_H
#define LOADER_CONFORMANCE_VERDICT_H

#include "loader/conformance/process.h"
#include "loader/conformance/suite.h"

// If it is not as expected, says on one line of `why` what is wrong, and then shows it.
// `expected_output` has no data if any output will do.
bool judge_run(const struct test *test, const struct bytes *expected_output,
               const struct completion *run, FILE *why);

// Prints the start and end of a command's stderr.
void quote_errors(const struct bytes *errors, FILE *why);

#endif
