// All that the server and a host service know of each other.
#ifndef RPC_SERVER_SERVICE_H
#define RPC_SERVER_SERVICE_H

#include "rpc/wire/request.h"
#include "rpc/wire/ring_record.h"
#include <lanec/server.h>
#include <pthread.h>
#include <time.h>

// One lane's request. The sizes are checked. `input` and `output` may be in the bulk window, which
// the device can still change: copy anything that you check before you use it.
struct service_call {
    lanec_server *server;
    struct instance *instance; // whose call it is, or NULL outside an ensemble
    void *state;               // what the area's `create` made
    const void *arguments;     // a private copy, aligned for any of the argument structs
    const void *input;
    size_t input_size;
    void *output;
    size_t output_capacity;
    size_t output_size; // the handler sets it
    bool may_block;

    // The handler's own, from one try to the next. They start as zeros.
    uint64_t progress;
    void *kept;
    void (*release)(void *kept); // called when the call ends, however it does
};

// ---- Waiting ----
// A call's first try runs on the serving thread, and must be quick. A handler that cannot finish
// returns this, and is tried again with may_block, on one of a few workers. There it may wait for a
// disk, but for nothing that can take for ever. Its area's state then needs a mutex, which it must
// not hold while it waits: shutting down cancels the worker there.
#define SERVICE_WOULD_BLOCK INT64_MIN

// Each returns SERVICE_WOULD_BLOCK, and puts off the next try. Such a wait takes no thread.
int64_t service_await_descriptor(struct service_call *call, int fd, short poll_events);
int64_t service_await_time(struct service_call *call, uint64_t steady_nanoseconds);
int64_t service_retry_later(struct service_call *call); // for what cannot be watched

// Whether the caller wants the call to end early, because a signal has come. Ask before a wait that
// a signal should cut short: there is then another try as soon as the answer changes.
bool service_is_interrupted(struct service_call *call);
int64_t service_retry_or_interrupt(struct service_call *call); // -EINTR, or service_retry_later
// Has the call of that ticket, if there is one, answer yes to that.
void server_interrupt_call(lanec_server *server, uint32_t ticket);
// Gives news to every caller that waits.
void server_rouse_callers(lanec_server *server);

// How long the call has waited.
uint64_t service_age_nanoseconds(const struct service_call *call);

// What was pushed to stdout and stderr before the call: by its warp, or by anyone.
enum earlier_output { OWN_OUTPUT, ALL_OUTPUT };
bool service_output_is_written(const struct service_call *call, enum earlier_output which);
int64_t service_await_output(struct service_call *call, enum earlier_output which);

// Makes both kinds of earlier output end at that position of the ring.
void service_set_earlier_output(struct service_call *call, uint64_t position);

// Needs may_block. Writes the earlier output on stderr without waiting for stdout's, as far as it
// is complete, and returns whether that includes the warp's own.
bool service_write_stderr_ahead(struct service_call *call);

// Output that has taken this long counts as stalled.
enum { STALL_NANOSECONDS = 250000000 };

struct call_queue {
    struct call *first, *last;
};

// Lets calls through one at a time. It starts as zeros, and its fields are the server's.
struct service_line {
    struct call *holder;
    struct call_queue waiting;
};

// Needs may_block. The call keeps its turn until it ends. If it is refused, return
// SERVICE_WOULD_BLOCK: the next try has the turn.
bool service_take_turn(struct service_call *call, struct service_line *line);

// For a wait that another thread ends. It starts as zeros, and its fields are the server's.
struct service_bell {
    struct call *sleeper;
    bool has_rung;
};

// Returns SERVICE_WOULD_BLOCK. The next try follows a ring, even one that has come already.
int64_t service_await_bell(struct service_call *call, struct service_bell *bell);
void server_ring(lanec_server *server, struct service_bell *bell);

// ---- Bulk data ----
// A service that `moves_bulk` may find `input` or `output` NULL: those bytes are in device memory.
// These work either way. For more than LANEC_SMALL_REQUEST bytes they need may_block.

// Moves one piece, which starts `done` bytes in. Returns a count, or a negative errno.
typedef int64_t service_mover(void *context, void *bytes, size_t size, size_t done);

// Each runs `move` on piece after piece while the next is being copied, until one falls short.
// They return the bytes moved or, if there are none, the error.
int64_t service_produce(struct service_call *call, service_mover *move, void *context);
int64_t service_consume(struct service_call *call, service_mover *move, void *context);

// Makes `input` hold all of it. Returns 0 or a negative errno.
int64_t service_gather(struct service_call *call);

// Whether the copy engine works. Only a call's first try may ask.
bool server_has_copy_engine(lanec_server *server);
bool server_heap_holds(const lanec_server *server, uint64_t address, uint64_t size);

// Each copies up to a piece of the heap by that engine, with or without a call. Only one thread at
// a time may use them, with cancelling off. What is read lasts until the next; NULL is a failure.
enum { SERVICE_PIECE_SIZE = 1 << 20 };
const void *server_read_device(lanec_server *server, uint64_t address, size_t size);
bool server_write_device(lanec_server *server, uint64_t address, const void *bytes, size_t size);

// For any thread, once the engine is known to work. The second also counts a transfer. The third
// copies up to a piece of such a range, to or from memory of the device's allocate_shared.
bool server_engine_reaches(const lanec_server *server, uint64_t address, size_t size);
bool server_begin_transfer(lanec_server *server, uint64_t address, size_t size);
bool server_copy(lanec_server *server, enum lanec_copy_direction direction, void *pinned,
                 uint64_t address, size_t size);

// ---- Areas ----

struct service {
    const char *name;
    int64_t (*handle)(struct service_call *call); // a result, or a negative errno
    bool needs_host_access;                       // else, without it, refused with EACCES
    bool moves_bulk;
};

// services[i] has the opcode first_opcode + i.
struct service_area {
    uint16_t first_opcode;
    const struct service *services;
    size_t service_count;
    void *(*create)(lanec_server *server); // optional; NULL is a failure
    void (*destroy)(void *state);
};

// The services define these for the server.
extern const struct service_area *const service_areas[];
extern const size_t service_area_count;

// Writes bytes of the output ring, for as long as that takes. Returns 0 or an errno.
int service_write_output(lanec_server *server, enum ring_stream stream, const void *bytes,
                         size_t size);

// These keep shared mappings in step. The first returns false if the call needs a worker for that.
// The last comes at every ending, while the device's memory may still be read.
bool service_before_call(struct service_call *call, uint16_t opcode);
void service_after_call(struct service_call *call, uint16_t opcode);
void service_before_output(lanec_server *server);
void service_end_of_run(lanec_server *server);

// Runs where first tries do, once the time that server_attend_at was given has come.
void service_attend(lanec_server *server);

// ---- Ensembles ----

// Before any kernel runs. From then on the server uses the three below, which the services define.
void server_expect_instances(lanec_server *server);
// Takes a record of the ring, for as long as that takes. Returns false if it makes no sense.
bool service_take_instance_record(lanec_server *server, enum ring_stream stream,
                                  const unsigned char *bytes, size_t size);
// Comes before a call's handler, and sets its instance. Returns 0, or a result in its place.
int64_t service_admit(struct service_call *call, uint16_t opcode, uint64_t thread);
// When a call that has an instance is done.
void service_dismiss(struct service_call *call);

// ---- The trace ----

// Adds to the arguments that --trace shows. The second form quotes and escapes the program's text.
__attribute__((format(printf, 2, 3))) void service_describe(struct service_call *call,
                                                            const char *format, ...);
void service_describe_text(struct service_call *call, const void *text, size_t size);

// For a result that packs more than one number.
__attribute__((format(printf, 2, 3))) void service_describe_result(struct service_call *call,
                                                                   const char *format, ...);

// ---- The server ----

const struct lanec_server_options *server_options(const lanec_server *server);
const struct lanec_device *server_device(const lanec_server *server);
void *server_area_state(const lanec_server *server, const struct service_area *area);
void server_set_heap_peak(lanec_server *server, uint64_t bytes);

// Prints "lanec: ", the message and a newline on the message descriptor.
__attribute__((format(printf, 2, 3))) void server_report(lanec_server *server, const char *format,
                                                         ...);

// Only the first ending counts, and prints its message, if it has one. Returns the call's result.
int64_t service_end_run(struct service_call *call, enum lanec_ending ending, int exit_status,
                        const char *message);

bool server_has_waiting_calls(lanec_server *server);

// The output that the device has pushed is still written afterwards.
void server_end_at_once(lanec_server *server, enum lanec_ending ending, int exit_status);

// The earliest of the times counts, once. A signal handler may call this.
void server_attend_at(lanec_server *server, uint64_t steady_nanoseconds);
uint64_t steady_nanoseconds(void);

// The services define this too. Call it after a write failed with EPIPE: it ends the run if SIGPIPE
// would end a native program. A thread that is told of its own write's error raises that itself.
void service_note_closed_pipe(lanec_server *server, bool tells_writer);

// A stream keeps its first write error. The second function returns and clears it.
void server_note_write_error(lanec_server *server, enum ring_stream stream, int error);
int server_take_write_error(lanec_server *server, enum ring_stream stream);
// The device is shown an error until this call.
void server_clear_write_error(lanec_server *server, enum ring_stream stream);

// Counts a failure that the program has ignored; or, for an error of 0, one that it has since seen.
void server_note_ignored_error(lanec_server *server, int error);

// Continues after short and interrupted writes. Returns 0 or an errno.
int write_whole(int fd, const void *data, size_t size);

// ---- Threads and time ----

enum { MICROSECOND = 1000, MILLISECOND = 1000 * MICROSECOND, SECOND = 1000 * MILLISECOND };

bool start_quiet_thread(pthread_t *thread, void *(*run)(void *), void *argument);
void sleep_precisely(void);
uint64_t steady_nanoseconds(void);
struct timespec deadline_in(uint64_t nanoseconds);

#endif
