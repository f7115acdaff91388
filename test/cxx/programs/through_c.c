// A frame of C between a throw and its handler.
int through_c(int (*function)());

int through_c(int (*function)()) {
    int sum = 0;
    for (int i = 0; i < 3; i++)
        sum += function();
    return sum;
}
