// exceptions FIRST LAST: prints a C++ program with a few functions for each seed. They nest try
// blocks, loops, objects and calls, and an input's bits decide what is thrown.
#include "test/generated/host/writing.h"

enum { FUNCTIONS = 3, DEEPEST = 3 };

uint64_t random_state;

struct place {
    unsigned seed, function, depth;
    bool is_in_loop, is_in_handler, is_in_lambda;
};

static unsigned steps;

static void print_block(struct place place);

static void print_condition(void) {
    printf("if (input >> %u & 1) ", below(6));
}

static void print_throw(struct place place) {
    print_condition();
    if (place.is_in_handler && one_in(2))
        puts(ANY("throw;", "throw;", "std::rethrow_exception(std::current_exception());"));
    else
        printf("throw %s(trace, %u);\n", ANY("Base", "Left", "Diamond", "Other", "number"), steps);
}

static void print_try(struct place place) {
    static const char *const types[] = {"Diamond &", "const Left &", "Base &", "Other", "int"};
    printf("try ");
    print_block(place);
    place.is_in_handler = true;
    bool has_handler = false;
    for (size_t i = 0; i < COUNT(types); i++) {
        if (!one_in(3))
            continue;
        printf("catch (%s caught) { trace.note(id_of(caught)); ", types[i]);
        print_block(place);
        puts("}");
        has_handler = true;
    }
    if (!has_handler || one_in(4)) {
        printf("catch (...) ");
        print_block(place);
    }
}

static void print_call(struct place place) {
    char *callee = text("seed_%u_%u", place.seed, below(place.function));
    printf("trace.note(%s(%s)(trace, input * 5 + %u));\n", ANY("", "", "hidden"), callee, below(9));
    free(callee);
}

// Its destructor throws and catches, perhaps while another exception is on its way.
static void print_finally(struct place place) {
    place.is_in_loop = false;
    place.is_in_lambda = true;
    printf("Finally last_%u([&] ", steps);
    print_block(place);
    puts(");");
}

static void print_statement(struct place place) {
    bool may_nest = place.depth++ < DEEPEST;
    unsigned kind = below(may_nest ? 12 : 7);
    steps++;
    if (kind < 2) {
        printf("Base local_%u(trace, %u);\n", steps, steps);
    } else if (kind == 2) {
        printf("Fragile array_%u[2] = {{trace, false}, {trace, input %% 7 == %u}};\n", steps,
               below(7));
    } else if (kind == 3 && !place.is_in_lambda) {
        print_condition();
        puts(place.is_in_loop ? ANY("break;", "continue;") : "return Base(trace, 1).id;");
    } else if (kind == 4 && place.function) {
        print_call(place);
    } else if (kind < 7) {
        print_throw(place);
    } else if (kind == 7) {
        place.is_in_loop = true;
        printf("for (unsigned i = 0; i < input %% 3; i++, input += 11) ");
        print_block(place);
    } else if (kind == 8) {
        print_finally(place);
    } else {
        print_try(place);
    }
}

static void print_block(struct place place) {
    printf("{ trace.note(%u);\n", ++steps);
    for (unsigned count = place.depth ? 1 + below(2) : 3; count > 0; count--)
        print_statement(place);
    puts("}");
}

static void print_functions(unsigned seed) {
    random_state = seed;
    steps = 0;
    for (unsigned function = 0; function < FUNCTIONS; function++) {
        printf("%s static unsigned seed_%u_%u(Trace &trace, unsigned input) {\n",
               ANY("", "[[gnu::noinline]]"), seed, function);
        print_block((struct place){seed, .function = function});
        if (function)
            print_call((struct place){seed, .function = function});
        puts("return input;\n}");
    }
}

int main(int argc, char **argv) {
    if (argc != 3)
        errx(2, "usage: exceptions FIRST LAST");
    unsigned first = (unsigned)atoi(argv[1]), last = (unsigned)atoi(argv[2]);
    puts("#include \"test/generated/programs/traces.h\"");
    for (unsigned seed = first; seed <= last; seed++)
        print_functions(seed);
    puts("int main() {");
    for (unsigned seed = first; seed <= last; seed++)
        printf("    report(%u, seed_%u_%u);\n", seed, seed, FUNCTIONS - 1);
    puts("}");
}
