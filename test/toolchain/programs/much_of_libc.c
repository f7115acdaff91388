// A light loop beside calls of libc's heaviest parts. None of them calls back into the program.
#include <assert.h>
#include <lanec/gpu.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

float numbers[4096];

int main(int argc, char **argv) {
    float sum = 0;
    for (uint64_t i = lanec_thread_index(); i < 4096; i += lanec_thread_count()) {
        float *volatile copy = malloc(sizeof(float) * (size_t)argc);
        assert(copy);
        *copy = numbers[i];
        sum += *copy + 1;
        if (i == 0)
            printf("%g\n", sum);
        free(copy);
    }
    if (argc == 1)
        return 0;
    FILE *file = fopen(argv[1], "r+");
    char text[64];
    double value;
    if (fscanf(file, "%lf %63s", &value, text) != 2)
        perror(strstr(text, argv[0]));
    strftime(text, sizeof text, argv[1], localtime(&(time_t){argc}));
    fprintf(file, "%s %a\n", text, tgamma(value) + strtod(text, NULL));
    return fclose(file);
}
