// Requests that outlive their first trip, on host threads. It is built with ThreadSanitizer.
#include "rpc/wire/clock.h"
#include "rpc/wire/file.h"
#include "test/rpc/exercises.h"
#include "test/rpc/host/host_device.h"
#include "test/tap.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

// More than the news holds, so that some of it is missed.
enum { CROWD = LANEC_NEWS_SIZE + 500, LARGE = (3 << 20) + 11, THREADS = 4 };

struct request {
    struct lanec_request_ state;
    uint64_t arguments[LANEC_ARGUMENT_WORDS];
    unsigned char byte;
};

static void prepare(struct request *request, int descriptor, const void *input, uint32_t input_size,
                    void *output, uint32_t capacity) {
    *request = (struct request){{request->arguments, input, output, input_size, capacity, 0, 0},
                                .arguments = {(uint64_t)descriptor}};
}

static int64_t transfer(const struct lanec_client *client, uint16_t opcode, int descriptor,
                        void *bytes, uint32_t size) {
    struct request request;
    bool reads = opcode == OPCODE_READ;
    prepare(&request, descriptor, bytes, reads ? 0 : size, bytes, reads ? size : 0);
    int64_t result = lanec_run_request_(client, opcode, &request.state);
    return result < 0 ? result : result % FILE_MORE_IS_READY;
}

static lanec_server *start_with_stdin(int fd) {
    struct lanec_server_options options = lanec_server_default_options();
    options.port_count = 1;
    options.standard_fds[0] = fd;
    return start_host_server(&options);
}

static int count_threads(void) {
    int count = 0;
    DIR *folder = opendir("/proc/self/task");
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    if (folder)
        closedir(folder);
    return count;
}

// One thread stands for them all: it starts every request before it waits for any.
static bool a_crowd_waits_on_few_threads(void) {
    static struct request requests[CROWD];
    static unsigned char bytes[CROWD];
    int ends[2], threads_before = count_threads();
    if (pipe(ends) < 0)
        return false;
    lanec_server *server = start_with_stdin(ends[0]);
    const struct lanec_client *client = lanec_server_client(server);
    for (int i = 0; i < CROWD; i++) {
        prepare(&requests[i], 0, NULL, 0, &requests[i].byte, 1);
        lanec_make_trip_(client, 1, OPCODE_READ, &requests[i].state);
    }
    bool passed = count_threads() - threads_before <= 12;
    passed &= write(ends[1], memset(bytes, 'y', CROWD), CROWD) == CROWD;
    const uint64_t *last_news = &client->host->news[CROWD % LANEC_NEWS_SIZE];
    while (lanec_load64(last_news, LANEC_SYSTEM) / LANEC_NEWS_SIZE < CROWD)
        usleep(1000);
    for (int i = 0; i < CROWD; i++)
        passed &= lanec_run_request_(client, LANEC_OPCODE_CONTINUE, &requests[i].state) > 0 &&
                  requests[i].byte == 'y';
    passed &= client->state->news_for_all > 0;
    lanec_server_destroy(server);
    return close(ends[0]) == 0 && close(ends[1]) == 0 && passed;
}

static bool destroy_ends_waiting_requests(void) {
    int ends[2], threads_before = count_threads();
    if (pipe(ends) < 0)
        return false;
    lanec_server *server = start_with_stdin(ends[0]);
    struct request reader, sleeper;
    prepare(&reader, 0, NULL, 0, &reader.byte, 1);
    prepare(&sleeper, 0, NULL, 0, NULL, 0);
    sleeper.arguments[0] = INT64_MAX;
    lanec_make_trip_(lanec_server_client(server), 1, OPCODE_READ, &reader.state);
    lanec_make_trip_(lanec_server_client(server), 1, OPCODE_SLEEP_UNTIL, &sleeper.state);
    lanec_server_destroy(server);
    while (count_threads() > threads_before) // A joined thread is listed a moment longer.
        usleep(1000);
    return close(ends[0]) == 0 && close(ends[1]) == 0 && reader.state.ticket &&
           sleeper.state.ticket;
}

// ---- The copy engine ----

static atomic_int copies, meeting;
static bool trial_passes, copies_fail, copies_meet;

static bool start_counted(void *context, uint32_t channel, enum lanec_copy_direction direction,
                          void *to, const void *from, size_t size) {
    copies++;
    if (copies_meet)
        for (meeting++; meeting < THREADS;)
            usleep(100);
    return !copies_fail && start_host_transfer(context, channel, direction, to, from, size);
}

static bool run_trial(void *context) {
    (void)context;
    return trial_passes;
}

struct fixture {
    lanec_server *server;
    const struct lanec_client *client;
    int file;
};

static struct fixture set_up(bool passes_trial) {
    struct fixture fixture = {.file = memfd_create("data", 0)};
    fixture.server = start_with_stdin(fixture.file);
    fixture.client = lanec_server_client(fixture.server);
    struct lanec_copy_engine engine = host_copy_engine();
    engine.start = start_counted;
    engine.passes_trial = run_trial;
    trial_passes = passes_trial;
    copies_fail = copies_meet = false;
    copies = meeting = 0;
    lanec_server_use_copy_engine(fixture.server, &engine);
    lanec_plugin_register(fixture.server);
    return fixture;
}

static bool tear_down(struct fixture fixture) {
    lanec_server_destroy(fixture.server);
    return close(fixture.file) == 0;
}

static bool goes_there_and_back(struct fixture fixture, unsigned char *bytes) {
    for (size_t at = 0; at < LARGE; at += 1009)
        bytes[at] = stream_byte(1, at);
    bool passed = transfer(fixture.client, OPCODE_WRITE, 0, bytes, LARGE) == LARGE;
    memset(bytes, 0, LARGE);
    passed &= lseek(fixture.file, -LARGE, SEEK_CUR) >= 0 &&
              transfer(fixture.client, OPCODE_READ, 0, bytes, LARGE) == LARGE;
    for (size_t at = 0; at < LARGE; at += 1009)
        passed &= bytes[at] == stream_byte(1, at);
    return passed;
}

static bool copies_only_memory_that_it_knows(void) {
    static unsigned char elsewhere[LARGE];
    struct fixture fixture = set_up(true);
    bool passed = goes_there_and_back(fixture, elsewhere) && copies == 0;
    unsigned char *last = fixture.client->heap_base + fixture.client->heap_size - LARGE;
    struct request past_the_end;
    prepare(&past_the_end, 0, last + 1, LARGE, NULL, 0);
    lanec_make_trip_(fixture.client, 1, OPCODE_WRITE, &past_the_end.state);
    passed &= past_the_end.state.result == LANEC_SEND_MORE && copies == 0;
    passed &= goes_there_and_back(fixture, last) && copies == 8;
    return tear_down(fixture) && passed;
}

static bool uses_the_window_after_a_failed_trial(void) {
    struct fixture fixture = set_up(false);
    bool passed = goes_there_and_back(fixture, fixture.client->heap_base + 3) && copies == 0;
    return tear_down(fixture) && passed;
}

static bool reports_a_failed_copy(void) {
    struct fixture fixture = set_up(true);
    unsigned char *bytes = fixture.client->heap_base;
    bool passed = ftruncate(fixture.file, LARGE) == 0;
    copies_fail = true;
    passed &= transfer(fixture.client, OPCODE_WRITE, 0, bytes, LARGE) == -EIO &&
              transfer(fixture.client, OPCODE_READ, 0, bytes, LARGE) == -EIO &&
              lanec_request(fixture.client, TEST_ROTATE, bytes, LARGE, NULL, 0) == -EIO;
    return tear_down(fixture) && passed;
}

// No copy starts until each of the reads has reached its first.
static bool reads_for_several_callers_at_once(void) {
    struct fixture fixture = set_up(true);
    struct request requests[THREADS];
    bool passed = ftruncate(fixture.file, LARGE) == 0;
    copies_meet = true;
    for (size_t i = 0; i < THREADS; i++) {
        prepare(&requests[i], 0, NULL, 0, fixture.client->heap_base + i * LARGE, LARGE);
        memcpy(requests[i].arguments, &(struct file_arguments){.option = FILE_AT_OFFSET},
               sizeof(struct file_arguments));
        lanec_make_trip_(fixture.client, 1, OPCODE_READ, &requests[i].state);
    }
    for (size_t i = 0; i < THREADS; i++)
        passed &= lanec_run_request_(fixture.client, LANEC_OPCODE_CONTINUE, &requests[i].state) ==
                  LARGE + FILE_MORE_IS_READY;
    return tear_down(fixture) && passed;
}

static bool a_user_moves_bulk_data(void) {
    struct fixture fixture = set_up(true);
    exercise_rotation(fixture.client, 5, fixture.client->heap_base + 1, LARGE);
    return tear_down(fixture) && copies == 8;
}

int main(void) {
    tap_check(a_crowd_waits_on_few_threads(),
              "thousands of reads wait on one port and few threads, and missed news loses none");
    tap_check(destroy_ends_waiting_requests(), "destroy ends the requests that still wait");
    tap_check(copies_only_memory_that_it_knows(), "the engine copies only memory that is known");
    tap_check(uses_the_window_after_a_failed_trial(), "after a failed trial, the window is used");
    tap_check(reports_a_failed_copy(), "a failed copy gives EIO");
    tap_check(reads_for_several_callers_at_once(), "large reads run side by side");
    tap_check(a_user_moves_bulk_data(), "a user's request goes by the engine too");
    return tap_finish();
}
