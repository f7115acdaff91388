// Waits until as many ranks as its argument says have started, so that all hold their cards at
// once.
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 2)
        return 0;
    FILE *file = fopen("started", "a");
    if (!file || fputc('.', file) == EOF || fclose(file) != 0)
        return 1;
    for (struct stat status; stat("started", &status) == 0 && status.st_size < atoi(argv[1]);)
        usleep(10000);
    return 0;
}
