// How an ensemble's jobs reach the device, and how its instances report. Neither takes a round
// trip.
#ifndef RPC_WIRE_ENSEMBLE_H
#define RPC_WIRE_ENSEMBLE_H

#include "rpc/wire/request.h"
#include <stdbool.h>

// ---- Jobs ----

// The server knows an instance by a small number, which it uses again once that one has ended.
struct job_entry {
    uint32_t instance, word_count;
    uint32_t text_offset, text_size; // whole uint64_t; each word ends in a null
};

// An offer says how many jobs have been queued so far, and how many lanes of each warp are to take
// one. It only ever grows.
#define NO_MORE_OFFERS UINT64_MAX

static inline uint64_t job_offer(uint64_t jobs, uint32_t lanes) {
    return jobs * LANEC_MAX_LANES + lanes - 1;
}

static inline uint64_t offered_jobs(uint64_t offer) {
    return offer / LANEC_MAX_LANES;
}

static inline uint32_t offered_lanes(uint64_t offer) {
    return offer % LANEC_MAX_LANES + 1;
}

// A lane stores this before its instance makes any request.
struct lane_user {
    uint32_t instance;
    uint32_t is_in_lockstep;
};

// The image exports one under this name. While it is all zeros, the image is an ordinary program.
#define JOB_QUEUE_VARIABLE "lanec_job_queue"

// The host adds one for each signal that it has for an instance.
union signal_counts {
    struct {
        uint16_t alarms, children;
    };
    uint32_t word;
};

struct job_queue {
    // In host memory. Job n has entries[n & entry_mask], until its instance has sent a record.
    const struct job_entry *entries;
    const uint64_t *text, *offer;
    struct lane_user *lane_users;            // by thread
    const union signal_counts *signals_sent; // by instance

    unsigned char *variables; // in device memory: a block for each of `at_once` lanes
    uint32_t entry_mask, at_once;
    uint64_t settings_line[9];
    struct lanec_mirror latest_offer;
    uint64_t taken; // a lane may take a job's number before it is offered
};

// ---- Records ----

enum instance_event {
    INSTANCE_STARTED, // a uint64_t follows: its thread
    // Output follows each of these.
    INSTANCE_WROTE,
    INSTANCE_ENDED,
    INSTANCE_MADE_WAY
};

// In an ensemble, each record of the output ring starts with this.
struct instance_tag {
    uint32_t instance;
    uint8_t event;          // enum instance_event
    uint8_t status, signal; // of its ending
    uint8_t unused;
};

// ---- Services ----

enum {
    OPCODE_AWAIT_HEAP = 0x800,     // after a failed allocation; returns enum room_answer
    OPCODE_INSTANCE_ALARM = 0x801, // as OPCODE_ALARM, but it counts in signals_sent
};

enum room_answer { ROOM_MAY_BE_FREE, ROOM_FOR_LAST_TIME };

// The result of any request: the instance is to end as INSTANCE_MADE_WAY.
enum { MUST_MAKE_WAY = -4096 };

#endif
