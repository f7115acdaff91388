// MPI. The device writes commands into a queue in host memory, with no round trip, and the host
// starts them in that order. A request waits for some of them, and brings what they have received.
//
// Only the device knows datatypes. To the host, a buffer is a few pieces of packed bytes.
#ifndef RPC_WIRE_MPI_H
#define RPC_WIRE_MPI_H

#include "rpc/wire/mpi_calls.h"
#include "rpc/wire/mpi_constants.h"
#include <stdbool.h>
#include <stdint.h>

enum {
    // struct mpi_open_arguments. Returns the queue's address, plus enum mpi_reach.
    OPCODE_MPI_OPEN = 0x900,
    // struct mpi_await_arguments. Input: commands' numbers, or NO_COMMAND. Output: struct mpi_part,
    // one after another. Returns two_numbers: their size, and whether more would have been ready.
    OPCODE_MPI_AWAIT = 0x901,
};

struct mpi_open_arguments {
    uint64_t variable; // the address of any global
};

// What the copy engine can copy.
enum mpi_reach { REACHES_HEAP = 1, REACHES_VARIABLES = 2, REACH_BITS = 3 };

// Below this, a thread moves the bytes sooner than the engine would.
enum { LEAST_FOR_ENGINE = 2048 };

// ---- The queue ----

enum { QUEUE_BYTES = 1 << 20, QUEUE_STEP = 16 };

// A stream of bytes, which goes round. Each side stores its count by a release.
struct mpi_queue {
    _Alignas(128) uint64_t written;
    _Alignas(128) uint64_t taken;
    _Alignas(128) unsigned char bytes[QUEUE_BYTES];
};

static inline uint64_t in_whole_steps(uint64_t size) {
    return (size + QUEUE_STEP - 1) / QUEUE_STEP * QUEUE_STEP;
}

enum mpi_call {
#define CALL_NUMBER(name, ...) CALL_##name,
    TRANSFERS(CALL_NUMBER) FORWARDED_CALLS(CALL_NUMBER)
#undef CALL_NUMBER
        CALL_INIT, // the tag is the thread level; it receives a struct mpi_world
    CALL_FINALIZE,
    CALL_PROBE,        // the op is enum mpi_probing
    CALL_REDUCE_LOCAL, // it sends both operands
    // These act on the target, and cannot be awaited.
    CALL_CANCEL,
    CALL_FORGET, // it goes on, but nobody will await it
    CALL_COUNT
};

#define ONE_MORE(...) +1 // NOLINT(bugprone-macro-parentheses)
enum { TRANSFER_COUNT = TRANSFERS(ONE_MORE) };

enum mpi_probing { PROBE_WAITS = 1, PROBE_MATCHES = 2 };

// A command's number is its position in the stream. Its sent and then its received pieces follow,
// and then the bytes of each sent piece that has no address, in whole steps.
struct mpi_command {
    uint32_t call;
    uint32_t comm; // or, for Mrecv, the message
    union {
        struct {
            int32_t peer, tag; // the peer may be a root
        };
        uint64_t target;
    };
    uint32_t op, element; // of a reduction: a predefined operation and datatype
    uint32_t sent_count, received_count;
};

#define NO_COMMAND UINT64_MAX

struct mpi_piece {
    uint64_t size;
    uint64_t address; // for the copy engine, or 0
};

// ---- Awaiting ----

struct mpi_await_arguments {
    uint32_t needed; // how many must have ended; 0 only looks
};

// The bytes follow, in whole steps. They are from a piece that has no address, or that has received
// less than LEAST_FOR_ENGINE. A command's last part is its outcome, after which its number is void.
struct mpi_part {
    uint32_t index; // in the request's input
    uint32_t piece; // or OUTCOME_PART
    uint64_t offset, size, unused;
};

#define OUTCOME_PART UINT32_MAX

struct mpi_outcome {
    uint64_t size; // of what came, or of what a probe found
    int32_t error, source, tag;
    uint32_t message;
    uint32_t is_found, is_cancelled;
};

// ---- Communicators ----

// Handles are the standard ABI's if they are predefined, and are otherwise numbered from here.
enum { FIRST_MADE_HANDLE = 0x1000 };

enum { NO_GRID = -1 };

struct mpi_comm_facts {
    uint32_t handle;
    int32_t rank, size;
    int32_t remote_size; // 0 unless it is an intercommunicator
    int32_t dimensions;  // or NO_GRID
};

struct mpi_world {
    struct mpi_comm_facts facts;
    int32_t thread_level, largest_tag;
};

static inline int32_t peer_count(const struct mpi_comm_facts *comm) {
    return comm->remote_size ? comm->remote_size : comm->size;
}

// ---- What a row of TRANSFERS says ----

// Who sends, or receives. With a root, MEMBERS are all whom it serves, and OTHERS all those but it.
enum mpi_party { NOBODY, EVERYONE, THE_ROOT, MEMBERS, OTHERS };

// A buffer is ONE piece, or has a share for each peer, local rank or neighbour. EQUAL shares make
// one piece together, and otherwise EACH is a piece.
enum mpi_shape { ONE, EQUAL_PEERS, EACH_PEER, EQUAL_LOCAL, EACH_LOCAL, EACH_NEIGHBOUR };

struct mpi_role {
    uint8_t party, shape;
};

struct mpi_rules {
    uint8_t kind; // enum mpi_transfer_kind
    struct mpi_role sending, receiving;
};

static inline struct mpi_rules rules_of(enum mpi_call call) {
#define RULES(name, starter, kind, senders, sent, receivers, received, ...)                        \
    {kind, {senders, sent}, {receivers, received}},
    static const struct mpi_rules rules[] = {TRANSFERS(RULES)};
#undef RULES
    return rules[call];
}

static inline bool has_root(struct mpi_rules rules) {
    return rules.sending.party == THE_ROOT || rules.receiving.party == THE_ROOT;
}

static inline bool takes_part(struct mpi_role role, const struct mpi_comm_facts *comm,
                              int32_t root) {
    bool is_root = root == (comm->remote_size ? WIRE_ROOT : comm->rank);
    return role.party == EVERYONE || (role.party == THE_ROOT && is_root) ||
           (root >= 0 && (role.party == MEMBERS || (role.party == OTHERS && !is_root)));
}

static inline int32_t share_count(struct mpi_role role, const struct mpi_comm_facts *comm) {
    return role.shape == ONE              ? 1
           : role.shape == EACH_NEIGHBOUR ? 2 * comm->dimensions
           : role.shape >= EQUAL_LOCAL    ? comm->size
                                          : peer_count(comm);
}

static inline bool has_equal_shares(struct mpi_role role) {
    return role.shape == EQUAL_PEERS || role.shape == EQUAL_LOCAL;
}

// Returns an error class. The device asks so as to say it at once, and the host as it trusts none.
static inline int check_envelope(struct mpi_rules rules, const struct mpi_comm_facts *comm,
                                 int32_t peer, int32_t tag, int32_t largest_tag) {
    bool is_rank = peer >= 0 && peer < peer_count(comm), receives = rules.kind == RECEIVE;
    if (rules.kind == SEND || receives) {
        if (!is_rank && peer != WIRE_PROC_NULL && !(receives && peer == WIRE_ANY_SOURCE))
            return WIRE_ERR_RANK;
        return (tag >= 0 && tag <= largest_tag) || (receives && tag == WIRE_ANY_TAG) ? 0
                                                                                     : WIRE_ERR_TAG;
    }
    if (has_root(rules) && !is_rank &&
        !(comm->remote_size && (peer == WIRE_ROOT || peer == WIRE_PROC_NULL)))
        return WIRE_ERR_ROOT;
    return rules.receiving.shape == EACH_NEIGHBOUR && comm->dimensions == NO_GRID
               ? WIRE_ERR_TOPOLOGY
               : 0;
}

// ---- What a row of FORWARDED_CALLS says ----
// Such a command sends one piece of int32_t: each parameter that goes in, in order. It receives
// another, with room for each that comes out. A text has a word for each byte, and one that goes in
// starts with its length. A communicator comes out as its facts.

enum mpi_meaning {
    A_NUMBER,
    A_RANK,
    A_COMPARISON,
    A_TOPOLOGY,
    A_SPLIT,
    A_TEXT,
    A_COMM,
    A_GROUP,
    AN_INFO,
    A_MESSAGE,
};

enum mpi_passing { BY_VALUE = 0, GOES_IN = 1, COMES_OUT = 2, INHERITS = 4 };

// In place of a word that the call has not written.
#define UNWRITTEN INT32_MIN

enum { FACTS_WORDS = sizeof(struct mpi_comm_facts) / sizeof(int32_t) };

#endif
