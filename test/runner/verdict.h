// Comparing what a run did with what its test expects.
#ifndef TEST_RUNNER_VERDICT_H
#define TEST_RUNNER_VERDICT_H

#include "test/runner/process.h"
#include "test/runner/suite.h"

// If it is not as expected, says on one line of `why` what is wrong, and then shows it.
// `expected_output` has no data if any output will do.
bool judge_run(const struct test *test, const struct bytes *expected_output,
               const struct completion *run, FILE *why);

// Prints the start and end of a command's stderr.
void quote_errors(const struct bytes *errors, FILE *why);

#endif
