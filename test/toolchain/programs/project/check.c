// Usage: check TEXT SUM. Passes if it runs on a GPU, and SUM is the checksum of TEXT.
#include "checksum.h"

#include <lanec/gpu.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    return argc != 3 || lanec_lane_count() < 32 || checksum(argv[1]) != strtoul(argv[2], NULL, 10);
}
