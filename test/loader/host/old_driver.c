// The driver of CUDA 11.4, as far as its version. The test adds the other calls, as do_nothing.
int cuDriverGetVersion(int *version) {
    *version = 11040;
    return 0;
}

int do_nothing(void) {
    return 0;
}
