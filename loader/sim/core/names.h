// Functions' names, as their programmer wrote them.
#ifndef LOADER_SIM_CORE_NAMES_H
#define LOADER_SIM_CORE_NAMES_H

#include <stdio.h>

void sim_print_function_name(const char *symbol, FILE *out);

#endif
