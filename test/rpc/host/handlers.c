// The host's half of test/rpc/exercises.h, as a plugin.
#include "test/rpc/opcodes.h"

#include <fcntl.h>
#include <lanec/server.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RETURN_IF_ERROR(call)                                                                      \
    do {                                                                                           \
        lanec_status status_ = (call);                                                             \
        if (status_ != LANEC_OK)                                                                   \
            return status_;                                                                        \
    } while (0)

static void add_one(void *word, void *unused) {
    (void)unused;
    ++*(uint64_t *)word;
}

static lanec_status increment(lanec_server_port *port, void *unused) {
    return lanec_server_recv_and_send(port, sizeof(uint64_t), add_one, unused);
}

static lanec_status mirror_texts(lanec_server_port *port) {
    void *texts[LANEC_MAX_LANES];
    size_t sizes[LANEC_MAX_LANES];
    RETURN_IF_ERROR(lanec_server_recv_n(port, texts, sizes, 3));
    LANEC_FOR_EACH_LANE(lane, lanec_server_port_lanes(port)) {
        char *text = texts[lane], first = text[0];
        text[0] = text[2];
        text[2] = first;
    }
    lanec_status status = lanec_server_send_n(port, texts, sizes);
    LANEC_FOR_EACH_LANE(lane, lanec_server_port_lanes(port))
        free(texts[lane]);
    return status;
}

static lanec_status mixed(lanec_server_port *port, void *unused) {
    struct full_packet packets[LANEC_MAX_LANES];
    uint64_t words[LANEC_MAX_LANES], sums[LANEC_MAX_LANES] = {0}, totals[LANEC_MAX_LANES];
    RETURN_IF_ERROR(lanec_server_recv(port, packets, sizeof *packets));
    RETURN_IF_ERROR(lanec_server_recv(port, words, sizeof *words));
    LANEC_FOR_EACH_LANE(lane, lanec_server_port_lanes(port)) {
        for (int i = 0; i < 8; i++)
            sums[lane] += packets[lane].words[i];
        words[lane] += 100;
        totals[lane] = sums[lane] + words[lane];
    }
    RETURN_IF_ERROR(lanec_server_send(port, sums, sizeof *sums));
    RETURN_IF_ERROR(lanec_server_send(port, words, sizeof *words));
    RETURN_IF_ERROR(lanec_server_send_and_recv(port, totals, sizeof *totals));
    RETURN_IF_ERROR(increment(port, unused));
    RETURN_IF_ERROR(mirror_texts(port));
    return lanec_server_send(port, totals, sizeof *totals);
}

static lanec_status deposit(lanec_server_port *port, void *sum) {
    uint64_t amounts[LANEC_MAX_LANES];
    RETURN_IF_ERROR(lanec_server_recv(port, amounts, sizeof *amounts));
    LANEC_FOR_EACH_LANE(lane, lanec_server_port_lanes(port))
        *(uint64_t *)sum += amounts[lane];
    return LANEC_OK;
}

static lanec_status balance(lanec_server_port *port, void *sum) {
    uint64_t sums[LANEC_MAX_LANES];
    LANEC_FOR_EACH_LANE(lane, lanec_server_port_lanes(port))
        sums[lane] = *(uint64_t *)sum;
    return lanec_server_send(port, sums, sizeof *sums);
}

static lanec_status send_streams(lanec_server_port *port, const struct stream_order *orders) {
    void *data[LANEC_MAX_LANES];
    size_t sizes[LANEC_MAX_LANES];
    LANEC_FOR_EACH_LANE(lane, lanec_server_port_lanes(port)) {
        sizes[lane] = orders[lane].size;
        unsigned char *bytes = data[lane] = malloc(sizes[lane] + 1);
        for (size_t i = 0; i < sizes[lane]; i++)
            bytes[i] = stream_byte(orders[lane].id, i);
    }
    lanec_status status = lanec_server_send_n(port, data, sizes);
    LANEC_FOR_EACH_LANE(lane, lanec_server_port_lanes(port))
        free(data[lane]);
    return status;
}

static lanec_status streams(lanec_server_port *port, void *unused) {
    (void)unused;
    struct stream_order orders[LANEC_MAX_LANES];
    void *data[LANEC_MAX_LANES];
    size_t sizes[LANEC_MAX_LANES];
    uint64_t wrong[LANEC_MAX_LANES];
    RETURN_IF_ERROR(lanec_server_recv(port, orders, sizeof *orders));
    RETURN_IF_ERROR(send_streams(port, orders));
    RETURN_IF_ERROR(lanec_server_recv_n(port, data, sizes, SIZE_MAX));
    LANEC_FOR_EACH_LANE(lane, lanec_server_port_lanes(port)) {
        wrong[lane] = sizes[lane] != orders[lane].size;
        for (size_t i = 0; i < sizes[lane]; i++)
            wrong[lane] += ((unsigned char *)data[lane])[i] != stream_byte(orders[lane].id, i);
        free(data[lane]);
    }
    return lanec_server_send(port, wrong, sizeof *wrong);
}

static lanec_status one_turn(lanec_server_port *port, void *unused) {
    (void)unused;
    return lanec_server_recv(port, NULL, 0);
}

static lanec_status two_turns(lanec_server_port *port, void *unused) {
    RETURN_IF_ERROR(one_turn(port, unused));
    return one_turn(port, unused);
}

static void reverse(const void *request, void *reply, void *unused) {
    (void)unused;
    const struct word_list *from = request;
    for (int i = 0; i < WORD_LIST_LENGTH; i++)
        ((struct word_list *)reply)->words[i] = from->words[WORD_LIST_LENGTH - 1 - i];
}

static void negate(const void *request, void *reply, void *unused) {
    (void)unused;
    *(int64_t *)reply = -*(const int64_t *)request;
}

static void rotate(lanec_server_request *request, const void *input, size_t size, void *output,
                   size_t capacity, void *unused) {
    (void)unused;
    if (size && size <= capacity) {
        memcpy(output, (const char *)input + 1, size - 1);
        memcpy((char *)output + size - 1, input, 1);
    }
    lanec_server_answer(request, (int64_t)size, size);
}

static void await_gate(void) {
    while (access(GATE_FILE, F_OK) != 0)
        usleep(1000);
}

static void block_at_gate(lanec_server_request *request, const void *input, size_t size,
                          void *output, size_t capacity, void *unused) {
    (void)unused, (void)capacity;
    await_gate();
    memcpy(output, input, size);
    lanec_server_answer(request, GATE_RESULT, size);
}

static void *answer_when_open(void *request) {
    await_gate();
    lanec_server_answer(request, GATE_RESULT, sizeof(uint64_t));
    return NULL;
}

static void answer_at_gate(lanec_server_request *request, const void *input, size_t size,
                           void *output, size_t capacity, void *unused) {
    (void)unused, (void)capacity;
    memcpy(output, input, size);
    pthread_t thread;
    if (pthread_create(&thread, NULL, answer_when_open, request) == 0)
        pthread_detach(thread);
    else
        lanec_server_answer(request, 0, 0);
}

static void call_at_gate(const void *request, void *reply, void *unused) {
    (void)request, (void)reply, (void)unused;
    close(creat(AT_GATE_FILE, 0600));
    await_gate();
}

static void print_for_call(const void *request, void *reply, void *unused) {
    (void)request, (void)reply, (void)unused;
    (void)!write(STDOUT_FILENO, "call\n", 5);
}

static void print_for_request(lanec_server_request *request, const void *input, size_t size,
                              void *output, size_t capacity, void *unused) {
    (void)output, (void)capacity, (void)unused;
    lanec_server_answer(request, write(STDOUT_FILENO, input, size), 0);
}

lanec_status lanec_plugin_register(lanec_server *server) {
    static uint64_t sum;
    sum = 0;
    RETURN_IF_ERROR(lanec_server_register(server, TEST_INCREMENT, increment, NULL));
    RETURN_IF_ERROR(lanec_server_register(server, TEST_MIXED, mixed, NULL));
    RETURN_IF_ERROR(lanec_server_register(server, TEST_DEPOSIT, deposit, &sum));
    RETURN_IF_ERROR(lanec_server_register(server, TEST_BALANCE, balance, &sum));
    RETURN_IF_ERROR(lanec_server_register(server, TEST_STREAMS, streams, NULL));
    RETURN_IF_ERROR(lanec_server_register(server, TEST_ONE_TURN, one_turn, NULL));
    RETURN_IF_ERROR(lanec_server_register(server, TEST_TWO_TURNS, two_turns, NULL));
    RETURN_IF_ERROR(lanec_server_register_request(server, TEST_ROTATE, rotate, NULL));
    RETURN_IF_ERROR(lanec_server_register_request(server, TEST_BLOCK_AT_GATE, block_at_gate, NULL));
    RETURN_IF_ERROR(
        lanec_server_register_request(server, TEST_ANSWER_AT_GATE, answer_at_gate, NULL));
    RETURN_IF_ERROR(
        lanec_server_register_request(server, TEST_PRINT_REQUEST, print_for_request, NULL));
    RETURN_IF_ERROR(
        lanec_server_register_call(server, TEST_PRINT_CALL, 0, 0, print_for_call, NULL));
    RETURN_IF_ERROR(
        lanec_server_register_call(server, TEST_CALL_AT_GATE, 0, 0, call_at_gate, NULL));
    RETURN_IF_ERROR(lanec_server_register_call(server, TEST_REVERSE, sizeof(struct word_list),
                                               sizeof(struct word_list), reverse, NULL));
    return lanec_server_register_call(server, TEST_NEGATE, sizeof(int64_t), sizeof(int64_t), negate,
                                      NULL);
}
