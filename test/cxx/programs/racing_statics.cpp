// Every thread of a grid comes to the same statics, from both sides of a branch.
#include <lanec/gpu.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned constructions, right;

template <int size> struct Table {
    int *squares = new int[size];
    Table() {
        __atomic_add_fetch(&constructions, 1, __ATOMIC_RELAXED);
        for (int i = 0; i < size; i++)
            squares[i] = i * i;
    }
    ~Table() {
        printf("%d: %u built, %u right\n", size, constructions, right);
    }
};

static int square(int number) {
    static Table<8> table;
    return table.squares[number];
}

static int nested(int number) {
    static int nine = square(3);
    static Table<9> table;
    return table.squares[number] + nine - 9;
}

int main() {
    int number = int(lanec_thread_index() % 8);
    if ((number % 3 ? square(number) : nested(number)) == number * number)
        __atomic_add_fetch(&right, 1, __ATOMIC_RELAXED);
}
