// Answers OPCODE with the question plus ADDEND.
#include <lanec/server.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef OPCODE
#define OPCODE LANEC_USER_OPCODE
#define ADDEND 1
#endif

static void add(const void *request, void *reply, void *user_data) {
    (void)user_data;
    *(int32_t *)reply = *(const int32_t *)request + ADDEND;
}

lanec_status lanec_plugin_register(lanec_server *server) {
    return lanec_server_register_call(server, OPCODE, sizeof(int32_t), sizeof(int32_t), add, NULL);
}

__attribute__((destructor)) static void say_farewell(void) {
    const char *words = getenv("PLUGIN_FAREWELL");
    if (words)
        puts(words);
}
