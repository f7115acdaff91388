// An ensemble's jobs and instances, as the files of this area share them.
#ifndef RPC_SERVICES_ENSEMBLE_H
#define RPC_SERVICES_ENSEMBLE_H

#include "rpc/services/file_table.h"
#include "rpc/services/signal.h"
#include "rpc/wire/ensemble.h"
#include <lanec/ensemble.h>

// What lasts from one start of an instance to its end.
struct run {
    bool is_live;   // it has been queued
    bool is_queued; // and may still be read there
    bool is_running, is_in_lockstep, awaits_room;
    bool has_changed_outside, may_use_reserve;
    uint32_t warp, calls;
    uint64_t place_in_queue;
    uint64_t throttlings, endings_seen;
    struct alarm_clock alarm;
    struct file_table *_Atomic files;  // NULL until it makes a call that needs them
    struct mappings *_Atomic mappings; // likewise
    atomic_int untold_errors[RING_STDERR + 1], ignored_error, ignored_count;
};

struct instance {
    struct instance *next; // in the line that it stands in
    void *handle;
    uint64_t serial;
    uint64_t *text; // its words, and then the path of its input
    const char *input;
    uint32_t word_count, text_size;
    bool has_made_way;
    struct run run;
};

struct instance_line {
    struct instance *first, *last;
};

struct warp_users {
    uint32_t running, waiting;
};

struct lanec_ensemble {
    lanec_server *server;
    struct lanec_ensemble_options options;
    void *shared_memory, *device_memory;
    struct lane_user *lane_users;
    union signal_counts *signals_sent;

    pthread_mutex_t telling; // held during a callback, and with no other
    struct lanec_ensemble_callbacks callbacks;

    pthread_mutex_t mutex; // guards the rest, and the instances
    pthread_cond_t has_room;
    struct instance *instances, *unused;
    uint32_t capacity, ever_used;
    struct instance_line returned, fresh; // these have yet to be queued
    uint32_t unfinished, live;
    uint64_t offers, endings;
    bool is_closed;

    struct {
        struct job_entry *entries;
        uint64_t *text, *offer;
        struct queued_job {
            uint64_t text_end;
            bool is_read;
        } *jobs;
        uint32_t mask, text_size;
        uint64_t first, end, text_first, text_end;
    } queue;

    // For sharing out heap and descriptors.
    struct {
        uint32_t most_live, making_way, calm_endings;
        uint64_t throttlings;
        uint32_t running, unhindered, reserve_users;
        struct warp_users *warps, *doomed_warp, *reserve_warp;
    } crowd;
};

// NULL unless one has been created.
lanec_ensemble *ensemble_of(lanec_server *server);

// ---- ensemble.c. These need the mutex. ----

// NULL unless that number, which may be any, is a live instance's.
struct instance *live_instance(lanec_ensemble *ensemble, uint32_t number);
// The device has read its job.
void leave_queue(lanec_ensemble *ensemble, struct instance *instance);
// Frees the instance, or else has it start again.
void end_run(lanec_ensemble *ensemble, struct instance *instance, bool starts_again);
// This one needs no mutex.
void close_files_of(struct run *run);

// ---- ensemble_crowd.c ----

// These two need the mutex. The first returns false for a thread that the grid does not have.
bool join_crowd(lanec_ensemble *ensemble, struct instance *instance, uint64_t thread);
void leave_crowd(lanec_ensemble *ensemble, struct instance *instance, bool makes_way);
// Returns an enum room_answer, MUST_MAKE_WAY or SERVICE_WOULD_BLOCK.
enum lack { LACKS_HEAP, LACKS_DESCRIPTORS };
int64_t await_room(struct service_call *call, enum lack lack);
// Whether the instance can do nothing until a neighbour has.
void note_waiting(struct service_call *call, bool waits);
// How many of the heap's pages the call may not take.
uint32_t reserved_pages(const struct service_call *call, uint32_t page_count);

// ---- ensemble_records.c ----

// Adds "lanec: " and the message to the instance's stderr.
void tell_of_instance(lanec_ensemble *ensemble, struct instance *instance, const char *message);
void note_change_outside(lanec_ensemble *ensemble, struct instance *instance);

// ---- ensemble_calls.c ----

int64_t await_heap(struct service_call *call);
int64_t set_instance_alarm(struct service_call *call);
void ring_instance_alarms(lanec_server *server);
void tell_instance_of_child(lanec_server *server, const struct instance *instance);
// What these services do for an instance.
int64_t flush_instance_output(struct service_call *call, enum ring_stream stream);
void note_instance_error(struct instance *instance, int error);
int64_t instance_process_id(const struct instance *instance);

#endif
