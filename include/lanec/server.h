// The host's side of lanec: serves libc and your own opcodes to the kernels of one device.
// It knows no driver, keeps no global state and never ends the process. <lanec/application.h> does
// the steps below for a CUDA, HIP or HSA device.
//
//     lanec_server_create      before any kernel runs, since it allocates
//     lanec_server_register    for each opcode of your own
//     lanec_server_attach      for each loaded module
//     lanec_server_start       or call lanec_server_poll while your kernels run
//     lanec_server_destroy     once they have ended
#ifndef LANEC_SERVER_H
#define LANEC_SERVER_H

#include <lanec/protocol.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    LANEC_OK,
    LANEC_INVALID_ARGUMENT,
    LANEC_OUT_OF_HOST_MEMORY,
    LANEC_OUT_OF_DEVICE_MEMORY,
    LANEC_COPY_FAILED,
    LANEC_NOT_A_LANEC_MODULE,
    LANEC_WRONG_VERSION,
    LANEC_RESERVED_OPCODE,
    LANEC_ALREADY_RUNNING,
    LANEC_STREAM_TOO_LONG,
    LANEC_CLIENT_GONE, // it closed the port early, or the server is stopping
    // From <lanec/application.h>.
    LANEC_NO_GPU,
    LANEC_DRIVER_FAILED,
    LANEC_NOT_RUNNING,
    LANEC_MODULE_WAS_SERVED,
    LANEC_KERNEL_FAILED, // by a fault, exit, abort or a failed assertion
    LANEC_OUTPUT_LOST
} lanec_status;

const char *lanec_status_text(lanec_status status);

// ---- The server ----

typedef struct lanec_server lanec_server;

// How the server reaches your device. It calls these only from create, attach and destroy, on the
// calling thread. Functions that return a pointer return NULL on failure.
struct lanec_device {
    void *context;
    uint32_t lane_count; // 32 on NVIDIA; 32 or 64 on AMD; 1 for host threads
    // Pinned host memory that the device reaches at the same address, aligned to 64 bytes.
    void *(*allocate_shared)(void *context, size_t size);
    void (*free_shared)(void *context, void *memory);
    void *(*allocate_device)(void *context, size_t size);
    void (*free_device)(void *context, void *memory);
    bool (*copy_to_device)(void *context, void *to, const void *from, size_t size);
    bool (*copy_from_device)(void *context, void *to, const void *from, size_t size);
    // The device address of a global variable of a module.
    void *(*find_symbol)(void *context, void *module, const char *name);
};

// Start from lanec_server_default_options(), so that options added later get their defaults.
struct lanec_server_options {
    uint64_t heap_size;  // device memory for malloc; 64 MiB
    uint64_t ring_size;  // room for stdout and stderr, a power of two from 64 KiB to 1 GiB; 4 MiB
    uint32_t port_count; // warps that can call at once while others wait, up to 65,536; 256
    int standard_fds[3]; // the device's stdin, stdout and stderr, which stay yours; 0, 1, 2
    int message_fd;      // for failed assertions, refused requests and the trace; 2
    bool trace;          // print each host call; off
    bool host_access;    // files and commands, beyond the standard streams; on
    // For a host that ends with the program: after exit or abort nothing more is served, and the
    // calling thread leaves its kernel. When this is off,
    // the default, the thread traps, and so its kernel ends with an error.
    bool hold_after_exit;
    // When the program closes its stdin or stdout, that descriptor of yours is pointed at
    // /dev/null, so that the other end of a pipe sees it closed; off
    bool closes_standard_fds;
    // The server carries on after exit or abort, but the calling wave leaves its kernel and does
    // not trap. This is for HIP, which ends the process when a kernel traps; off
    bool never_traps;
};

struct lanec_server_options lanec_server_default_options(void);

// `options` may be NULL. Both structs are copied.
lanec_status lanec_server_create(const struct lanec_device *device,
                                 const struct lanec_server_options *options, lanec_server **server);

#define LANEC_COPY_CHANNELS 17u

enum lanec_copy_direction { LANEC_TO_HOST, LANEC_TO_DEVICE };

// Copies that run beside a kernel. The server's own threads call these while kernels run, several
// at once, so they must not wait for a kernel. A channel has one copy and one thread at a time.
struct lanec_copy_engine {
    size_t size; // of this struct
    void *context;
    // The host's side is memory from allocate_shared. It is at most 1 MiB, at any alignment.
    bool (*start)(void *context, uint32_t channel, enum lanec_copy_direction direction, void *to,
                  const void *from, size_t size);
    // Waits until the channel's copy has landed, or has failed.
    bool (*finish)(void *context, uint32_t channel);
    // Optional: whether the whole range, which may be anything that a program passed, is device
    // memory that `start` can reach. Without it, only the server's heap is.
    bool (*is_device_memory)(void *context, const void *address, size_t size);
    // Optional: called once, at the first large transfer, and returns within about a second. If
    // copies turn out to wait for the kernel, as under a profiler, it returns false.
    bool (*passes_trial)(void *context);
};

// Lets large transfers go straight to and from the caller's buffer, where otherwise the calling
// thread moves each byte. Call it before any kernel runs: it allocates. The struct is copied.
lanec_status lanec_server_use_copy_engine(lanec_server *server,
                                          const struct lanec_copy_engine *engine);

// Checks the module's protocol version, and fills in its lanec_client. `module` is passed to
// find_symbol. If `module_version` is not NULL it gets the version found.
lanec_status lanec_server_attach(lanec_server *server, void *module, uint32_t *module_version);

// The client itself, for a kernel that takes it as an argument, or for host threads.
const struct lanec_client *lanec_server_client(const lanec_server *server);

// Hands the program an open descriptor of yours, under the same number, as a process inherits one.
// The number must be above 2. From then on it is the server's to close.
lanec_status lanec_server_give_descriptor(lanec_server *server, int fd);

// Serves what is waiting, on this thread, and returns whether there was any, or output is still
// being written. What may block goes to other threads. A closed stdout raises SIGPIPE here.
bool lanec_server_poll(lanec_server *server);

// Serves on a thread of its own, which sleeps when idle, until stop or destroy.
lanec_status lanec_server_start(lanec_server *server);

// Ends that thread and writes all the output that the device has pushed, also after a fault. With a
// copy engine it also writes shared mappings back to their files.
// Call it when no kernel is running, or none that you will wait for. It blocks while stdout does.
void lanec_server_stop(lanec_server *server);

// Stops, closes the device's files and frees everything. NULL is ignored.
void lanec_server_destroy(lanec_server *server);

enum lanec_ending {
    LANEC_RUNNING,
    LANEC_EXITED,      // exit_status is the program's
    LANEC_ABORTED,     // abort, or a failed assertion, 134; a shared mapping that failed, 135
    LANEC_PIPE_CLOSED, // a write that SIGPIPE would have ended a native program for; 141
    LANEC_CORRUPTED,   // the program wrote over a port or the ring; 139
    LANEC_SIGNALLED,   // the default action of a signal; 128 plus its number
    LANEC_STACK_FULL   // a function found that it would overflow its thread's stack; 134
};

struct lanec_outcome {
    enum lanec_ending ending; // the first one stands; its message, if any, has been printed
    int exit_status;
    int unseen_write_error; // errno of lost output that the program never asked about
};

// Waits up to that long for an ending, and returns how things stand. Any thread may call it.
struct lanec_outcome lanec_server_outcome(lanec_server *server, uint64_t wait_nanoseconds);

enum lanec_counter {
    LANEC_ROUND_TRIPS,
    LANEC_BYTES_TO_HOST,
    LANEC_BYTES_TO_DEVICE,
    LANEC_HEAP_PEAK_BYTES,
    // Large reads and writes, by the way that their bytes took.
    LANEC_TRANSFERS_BY_ENGINE,
    LANEC_TRANSFERS_BY_WINDOW
};

uint64_t lanec_server_counter(const lanec_server *server, enum lanec_counter counter);

// ---- Signals ----
// The server catches none. A program gets its own alarms, SIGPIPE and SIGCHLD, and what you pass
// on.

enum lanec_signal_action {
    LANEC_SIGNAL_DEFAULT, // which is yours to carry out
    LANEC_SIGNAL_IGNORED,
    LANEC_SIGNAL_TAKEN
};

// Passes a signal on, with the fields of its siginfo_t, and says what the program does with it. A
// signal handler may call this. SIGKILL is taken if the program has work to save before it ends.
enum lanec_signal_action lanec_server_send_signal(lanec_server *server, int number, int code,
                                                  int process, unsigned user);

// For a host whose process stands for the program's; call it before any kernel runs. The program
// starts with the signals ignored that you ignore now, and may stop the process. `follow` hears of
// each change, on a thread of the server's.
void lanec_server_share_signals(lanec_server *server,
                                void (*follow)(int number, enum lanec_signal_action action));

// ---- Your own opcodes: LANEC_USER_OPCODE to 0xffff ----
// Registering an opcode again replaces its handler, and NULL removes it. A handler must not
// register, poll or stop.

typedef struct lanec_server_request lanec_server_request;

// Takes one lane's lanec_request, on one of up to 16 threads that serve only this opcode, so it may
// block. Both buffers are aligned as by malloc, and are yours until you answer.
typedef void lanec_request_handler(lanec_server_request *request, const void *input,
                                   size_t input_size, void *output, size_t output_capacity,
                                   void *user_data);

lanec_status lanec_server_register_request(lanec_server *server, uint16_t opcode,
                                           lanec_request_handler *handler, void *user_data);

// Call it once for each request: in the handler, or later from any thread, until destroy. The first
// `output_size` bytes of the output reach the caller. `result` is anything but INT64_MIN.
void lanec_server_answer(lanec_server_request *request, int64_t result, size_t output_size);

// The handlers below run one at a time, on the serving thread, and their callers keep a port
// meanwhile. If one is slow, libc is served by another thread, through the ports that are left.

// Answers one lane's lanec_call. The reply starts as zeros.
typedef void lanec_call_handler(const void *request, void *reply, void *user_data);

// A call with another request size is refused.
lanec_status lanec_server_register_call(lanec_server *server, uint16_t opcode, size_t request_size,
                                        size_t reply_size, lanec_call_handler *handler,
                                        void *user_data);

typedef struct lanec_server_port lanec_server_port;

// Mirrors the client's port calls with the functions below. Any status but LANEC_OK refuses the
// rest of the exchange. The server closes the port.
typedef lanec_status lanec_port_handler(lanec_server_port *port, void *user_data);

lanec_status lanec_server_register(lanec_server *server, uint16_t opcode,
                                   lanec_port_handler *handler, void *user_data);

uint16_t lanec_server_port_opcode(const lanec_server_port *port);
uint64_t lanec_server_port_lanes(const lanec_server_port *port);

// Runs the statement with `lane` set to each lane in the mask.
#define LANEC_FOR_EACH_LANE(lane, lanes)                                                           \
    for (uint64_t lane##_left_ = (lanes), lane = 0;                                                \
         lane##_left_ && (lane = (uint64_t)__builtin_ctzll(lane##_left_), true);                   \
         lane##_left_ &= lane##_left_ - 1)

// Arrays below have an element for each lane of the device (LANEC_MAX_LANES is always enough), of
// which only the port's lanes are used. `packets` has elements of `size` bytes, at most 64.
lanec_status lanec_server_recv(lanec_server_port *port, void *packets, size_t size);
lanec_status lanec_server_send(lanec_server_port *port, const void *packets, size_t size);
lanec_status lanec_server_send_and_recv(lanec_server_port *port, void *packets, size_t size);

// Receives, lets `answer` change each lane's packet, and sends them back.
lanec_status lanec_server_recv_and_send(lanec_server_port *port, size_t size,
                                        void (*answer)(void *packet, void *user_data),
                                        void *user_data);

// Receives up to `limit` bytes from each lane into new memory, for you to free on success.
lanec_status lanec_server_recv_n(lanec_server_port *port, void **data, size_t *sizes, size_t limit);
lanec_status lanec_server_send_n(lanec_server_port *port, void *const *data, const size_t *sizes);

// For a loop of your own instead of lanec_server_poll: returns the first port with a request,
// searching round from *index, and sets *index past it; or NULL. Then either serve the port and
// close it, or dispatch it, which runs its handler (libc's included) and closes it.
lanec_server_port *lanec_server_try_open(lanec_server *server, uint32_t *index);
void lanec_server_close(lanec_server_port *port, lanec_status status);
void lanec_server_dispatch(lanec_server_port *port);

// ---- MPI ----
// For a host whose process is the program's rank.

// An image that starts MPI exports this variable.
#define LANEC_USES_MPI "lanec_uses_mpi"

// Loads the library that lanec-mpi-setup has built. Call it before any kernel runs: it allocates.
// MPI_Init fails if it finds one rank where the launcher has started more. Returns NULL, or the
// reason for a failure.
const char *lanec_server_use_mpi(lanec_server *server, const char *path, uint32_t launched_ranks);

// The last call before the process ends, in place of destroy. If the program has not called
// MPI_Finalize and other ranks may be waiting for it, this ends the job, and does not return.
void lanec_server_leave_mpi(lanec_server *server, int exit_status);

// ---- Plugins ----

// What `lanec-run --plugin` calls in a shared library, before the program starts.
lanec_status lanec_plugin_register(lanec_server *server);

#ifdef __cplusplus
}
#endif

#endif
