// Running a prepared program, and reporting how it ended.
#ifndef LOADER_RUN_H
#define LOADER_RUN_H

#include "loader/program.h"

// Ends the process as the program ends. Returns only if the run could not begin.
void run_program(struct program *program);

#endif
