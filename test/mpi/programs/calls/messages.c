#include "calls.h"

enum { LONGEST = 9001, MARGIN = 19, LARGE = (3 << 20) + 5 };

// At sizes on both sides of each way that bytes can take, and with a larger receive than is sent.
static void pass_round(const char *where, unsigned char *from, unsigned char *to) {
    static const int sizes[] = {0, 1, 17, 333, 2047, 2048, LONGEST};
    for (int i = 0; i < 7; i++) {
        MPI_Request requests[2];
        MPI_Status statuses[2];
        size_t room = (size_t)sizes[i] + MARGIN;
        fill_bytes(from, room, i);
        memset(to, 0x5a, room);
        MPI_Irecv(to + 7 - i, i % 2 ? sizes[i] : LONGEST, MPI_BYTE, left, MPI_ANY_TAG, WORLD,
                  requests);
        MPI_Isend(from + i, sizes[i], MPI_BYTE, right, i, WORLD, requests + 1);
        MPI_Waitall(2, requests, statuses);
        say_status(where, statuses, MPI_BYTE);
        say_bytes(where, to, room);
    }
}

static void try_buffers(void) {
    static unsigned char global[LONGEST + MARGIN];
    unsigned char local[LONGEST + MARGIN], *heap = malloc(2 * LARGE);
    pass_round("stack to global", local, global);
    pass_round("global to heap", global, heap);
    pass_round("heap to stack", heap, local);
    for (int at = 0; at < LARGE; at += 65521)
        heap[at] = (unsigned char)(at + rank);
    MPI_Sendrecv(heap, LARGE, MPI_CHAR, right, 0, heap + LARGE, LARGE, MPI_CHAR, left, 0, WORLD,
                 MPI_STATUS_IGNORE);
    long sum = 0;
    for (int at = 0; at < LARGE; at += 65521)
        sum = sum * 3 % 1000003 + heap[LARGE + at];
    SAY("large", sum);
    free(heap);
}

static void try_modes(void) {
    static char attached[4 * (3 * sizeof(int) + MPI_BSEND_OVERHEAD)];
    int sent[12][3], got[12][3] = {{0}}, size;
    MPI_Request receives[12], sends[8];
    for (int i = 0; i < 12; i++) {
        fill_ints(sent[i], 3, i);
        MPI_Irecv(got[i], 3, MPI_INT, left, 5, WORLD, &receives[i]);
    }
    MPI_Buffer_attach(attached, sizeof attached);
    MPI_Barrier(WORLD);
#define TO_RIGHT(i) sent[i], 3, MPI_INT, right, 5, WORLD
    MPI_Send(TO_RIGHT(0));
    MPI_Ssend(TO_RIGHT(1));
    MPI_Rsend(TO_RIGHT(2));
    MPI_Bsend(TO_RIGHT(3));
    MPI_Isend(TO_RIGHT(4), &sends[0]);
    MPI_Issend(TO_RIGHT(5), &sends[1]);
    MPI_Irsend(TO_RIGHT(6), &sends[2]);
    MPI_Ibsend(TO_RIGHT(7), &sends[3]);
    MPI_Send_init(TO_RIGHT(8), &sends[4]);
    MPI_Ssend_init(TO_RIGHT(9), &sends[5]);
    MPI_Rsend_init(TO_RIGHT(10), &sends[6]);
    MPI_Bsend_init(TO_RIGHT(11), &sends[7]);
    for (int i = 4; i < 8; i++)
        MPI_Start(&sends[i]);
    MPI_Waitall(8, sends, MPI_STATUSES_IGNORE);
    MPI_Waitall(12, receives, MPI_STATUSES_IGNORE);
    for (int i = 0; i < 12; i++)
        say_ints("in each mode, in order", got[i], 3);
    for (int i = 4; i < 8; i++)
        MPI_Request_free(&sends[i]);
    void *detached;
    MPI_Buffer_detach((void *)&detached, &size);
    SAY("detached", detached == attached, size == sizeof attached, sends[7] == MPI_REQUEST_NULL);
}

// A buffered send ends with no receive, however long it is, and a synchronous one does not.
static void try_sends_before_receives(void) {
    enum { COUNT = 50000, ROOM = COUNT * sizeof(int) + MPI_BSEND_OVERHEAD };
    int *data = calloc(COUNT, sizeof *data), size, is_done;
    void *attached = malloc(ROOM);
    MPI_Request request;
    MPI_Status status;
    data[COUNT - 1] = rank + 1;
    MPI_Buffer_attach(attached, ROOM);
    MPI_Bsend(data, COUNT, MPI_INT, right, 1, WORLD);
    data[COUNT - 1] = -1;
    MPI_Issend(&rank, 1, MPI_INT, right, 2, WORLD, &request);
    MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
    MPI_Barrier(WORLD);
    MPI_Recv(data, COUNT, MPI_INT, MPI_ANY_SOURCE, 1, WORLD, &status);
    MPI_Recv(data, 1, MPI_INT, left, 2, WORLD, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    say_status("buffered", &status, MPI_INT);
    SAY("buffered", is_done, data[0], data[COUNT - 1]);
    MPI_Buffer_detach((void *)&attached, &size);
    free(attached);
    free(data);
}

static void try_persistent(void) {
    int out = 0, in;
    MPI_Request requests[2];
    MPI_Status status;
    MPI_Recv_init(&in, 1, MPI_INT, left, 3, WORLD, requests);
    MPI_Send_init(&out, 1, MPI_INT, right, 3, WORLD, requests + 1);
    for (int i = 0; i < 3; i++) {
        out = 10 * rank + i;
        MPI_Startall(2, requests);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
        SAY("persistent", in, requests[0] != MPI_REQUEST_NULL);
    }
    MPI_Wait(requests, &status);
    say_status("inactive", &status, MPI_INT);
    MPI_Request_free(requests);
    MPI_Request_free(requests + 1);
}

static void send_tag(int tag) {
    MPI_Send(&(int){100 * rank + tag}, 1, MPI_INT, right, tag, WORLD);
}

// Each message is sent only when the one before has been seen, so the answers are sure.
static void try_waits(void) {
    int got[6], index, count, indexes[7], flags[4];
    MPI_Request requests[7];
    MPI_Status statuses[7];
    for (int i = 0; i < 6; i++)
        MPI_Irecv(&got[i], 1, MPI_INT, left, i, WORLD, &requests[i]);
    requests[6] = MPI_REQUEST_NULL;
    MPI_Testall(7, requests, &flags[0], statuses);
    MPI_Testany(7, requests, &index, &flags[1], statuses);
    MPI_Testsome(7, requests, &count, indexes, statuses);
    MPI_Request_get_status(requests[0], &flags[2], statuses);
    SAY("none yet", flags[0], flags[1], index == MPI_UNDEFINED, count, flags[2]);
    for (int tag = 5; tag >= 0; tag--) {
        MPI_Barrier(WORLD);
        send_tag(tag);
        int is_done = 0;
        count = 0, index = tag;
        if (tag == 5)
            MPI_Waitany(7, requests, &index, statuses);
        if (tag == 4)
            MPI_Waitsome(7, requests, &count, &index, statuses);
        while (tag == 3 && !is_done)
            MPI_Testany(7, requests, &index, &is_done, statuses);
        while (tag == 2 && !count)
            MPI_Testsome(7, requests, &count, &index, statuses);
        while (tag == 1 && !is_done)
            MPI_Request_get_status(requests[1], &is_done, statuses);
        while (tag == 0 && !is_done)
            MPI_Testall(7, requests, &is_done, statuses);
        say_status("waited", statuses, MPI_INT);
        SAY("waited", index, count, got[tag], requests[tag] == MPI_REQUEST_NULL);
    }
    MPI_Waitany(7, requests, &index, statuses);
    MPI_Waitsome(7, requests, &count, indexes, statuses + 1);
    MPI_Test(requests, &flags[3], statuses + 1);
    SAY("none left", index == MPI_UNDEFINED, count == MPI_UNDEFINED, flags[3]);
    say_status("empty", statuses + 1, MPI_INT);
}

static void try_many_requests(void) {
    enum { COUNT = 150 };
    int *numbers = calloc(2 * COUNT, sizeof *numbers);
    MPI_Request *requests = malloc(2 * COUNT * sizeof(MPI_Request));
    fill_ints(numbers, COUNT, 2);
    for (int i = 0; i < COUNT; i++) {
        MPI_Irecv(numbers + COUNT + i, 1, MPI_INT, left, i, WORLD, requests + i);
        MPI_Isend(numbers + i, 1, MPI_INT, right, COUNT - 1 - i, WORLD, requests + COUNT + i);
    }
    MPI_Waitall(2 * COUNT, requests, MPI_STATUSES_IGNORE);
    say_bytes("many", numbers + COUNT, COUNT * sizeof *numbers);
    free((void *)requests);
    free(numbers);
}

static void try_probes(void) {
    int sent[5], got[5] = {0}, is_found;
    MPI_Request sends[3], request;
    MPI_Status status;
    MPI_Message first, second;
    fill_ints(sent, 5, 3);
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &is_found, &status);
    SAY("nothing to probe", is_found);
    MPI_Barrier(WORLD);
    for (int i = 0; i < 3; i++)
        MPI_Isend(sent + i, 3 - i, MPI_INT, right, 7 + i, WORLD, &sends[i]);
    MPI_Probe(MPI_ANY_SOURCE, 9, WORLD, &status);
    say_status("probe", &status, MPI_INT);
    MPI_Iprobe(left, MPI_ANY_TAG, WORLD, &is_found, &status);
    say_status("iprobe", &status, MPI_SHORT);
    MPI_Mprobe(left, MPI_ANY_TAG, WORLD, &first, &status);
    MPI_Improbe(left, MPI_ANY_TAG, WORLD, &is_found, &second, &status);
    say_status("improbe", &status, MPI_INT);
    MPI_Recv(got + 4, 1, MPI_INT, left, MPI_ANY_TAG, WORLD, &status);
    MPI_Imrecv(got, 4, MPI_INT, &second, &request);
    MPI_Wait(&request, &status);
    say_ints("imrecv", got, 5);
    MPI_Mrecv(got, 4, MPI_INT, &first, &status);
    say_status("mrecv", &status, MPI_INT);
    SAY("mrecv", got[0], got[2], first == MPI_MESSAGE_NULL, is_found);
    MPI_Waitall(3, sends, MPI_STATUSES_IGNORE);
}

static void try_no_peer(void) {
    int value = 4, is_found;
    MPI_Status status;
    MPI_Message message;
    MPI_Send(&value, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD);
    MPI_Recv(&value, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &status);
    say_status("from nobody", &status, MPI_INT);
    MPI_Iprobe(MPI_PROC_NULL, 0, WORLD, &is_found, &status);
    MPI_Mprobe(MPI_PROC_NULL, 0, WORLD, &message, &status);
    SAY("probing nobody", is_found, message == MPI_MESSAGE_NO_PROC);
    MPI_Mrecv(&value, 1, MPI_INT, &message, &status);
    say_status("matched with nobody", &status, MPI_INT);
    value += rank;
    MPI_Sendrecv_replace(&value, 1, MPI_INT, right ? right : MPI_PROC_NULL, 0,
                         rank ? left : MPI_PROC_NULL, 0, WORLD, &status);
    say_status("along a line", &status, MPI_INT);
    MPI_Sendrecv(NULL, 0, MPI_INT, right, 1, NULL, 0, MPI_INT, left, 1, WORLD, &status);
    say_status("nothing", &status, MPI_INT);
    SAY("along a line", value);
}

static void try_letting_go(void) {
    static int got, sent;
    int is_cancelled;
    MPI_Request request;
    MPI_Status status;
    MPI_Irecv(&got, 1, MPI_INT, left, 99, WORLD, &request);
    MPI_Cancel(&request);
    MPI_Wait(&request, &status);
    MPI_Test_cancelled(&status, &is_cancelled);
    SAY("cancelled", is_cancelled, got);
    sent = rank + 50;
    MPI_Irecv(&got, 1, MPI_INT, left, 98, WORLD, &request);
    MPI_Request_free(&request);
    MPI_Isend(&sent, 1, MPI_INT, right, 98, WORLD, &request);
    MPI_Request_free(&request);
    MPI_Sendrecv(NULL, 0, MPI_INT, right, 98, NULL, 0, MPI_INT, left, 98, WORLD, &status);
    MPI_Test_cancelled(&status, &is_cancelled);
    SAY("freed", is_cancelled, got);
}

void try_messages(void) {
    try_buffers();
    try_modes();
    try_sends_before_receives();
    try_persistent();
    try_waits();
    try_many_requests();
    try_probes();
    try_no_peer();
    try_letting_go();
}
