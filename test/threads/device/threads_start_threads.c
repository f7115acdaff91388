// A merge sort in which each thread starts two more, and lends them its stack.
// seeds: 4
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

struct range {
    int *values, count;
};

static void *sort(void *argument) {
    struct range *whole = argument;
    int count = whole->count, half = count / 2;
    if (count < 2)
        return NULL;
    int copy[count];
    memcpy(copy, whole->values, sizeof copy);
    struct range parts[] = {{copy, half}, {copy + half, count - half}};
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert(pthread_create(&threads[i], NULL, sort, &parts[i]) == 0);
    for (int i = 0; i < 2; i++)
        assert(pthread_join(threads[i], NULL) == 0);
    for (int i = 0, left = 0, right = half; i < count; i++)
        whole->values[i] = right == count || (left < half && copy[left] < copy[right])
                               ? copy[left++]
                               : copy[right++];
    return NULL;
}

int main(void) {
    int values[] = {9, 4, 12, 1, 7, 3, 11, 0, 8, 2, 10, 6, 5};
    sort(&(struct range){values, 13});
    for (int i = 0; i < 13; i++)
        printf("%d%c", values[i], i < 12 ? ' ' : '\n');
}
