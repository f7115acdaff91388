// The mode in which each lane runs the whole program, once for each job that it takes. The lanes of
// a warp start theirs together, so that they also run together as far as they branch alike.
#include "libc/ensemble/instance.h"
#include "libc/internal/exit.h"
#include "libc/internal/lanes.h"
#include "libc/malloc/own_use.h"
#include "startup/crt/program.h"

#include <lanec/waiting.h>
#include <string.h>

#define NO_TICKET UINT64_MAX

typedef uint32_t step __attribute__((vector_size(VARIABLES_STEP), may_alias));

static void renew(step *variables, const struct variables_block *block, uint32_t first,
                  uint32_t stride) {
    const step *values = block->values;
    uint64_t i = first;
#pragma nounroll
    for (; i < block->values_end / sizeof(step); i += stride)
        variables[i] = values[i];
#pragma nounroll
    for (; i < block->zeros_end / sizeof(step); i += stride)
        variables[i] = (step){0};
}

// All the lanes work on each block in memory, so that their stores coalesce.
static void renew_variables(lanec_lanes lanes, lanec_lanes starting, void *own_block) {
    for (lanec_lanes left = starting; left; left &= left - 1)
        renew((step *)lanec_shuffle64(lanes, (uintptr_t)own_block, lanec_first_lane(left)),
              &__lanec_block_in_memory, lanec_lane_index(), lanec_count_lanes(lanes));
    lanec_sync_lanes(lanes);
    if (has_own_lane(starting)) {
        renew(__lanec_private_variables(), &__lanec_private_block, 0, 1);
        __lanec_adopt_variables(own_block);
    }
}

static char **read_arguments(const struct job_entry *job) {
    size_t pointers = (job->word_count + 1) * sizeof(char *);
    char **argv = (char **)__lanec_allocate(pointers + job->text_size * sizeof(uint64_t));
    if (!argv)
        __lanec_fatal("the heap has no room for an instance's arguments; raise --heap");
    uint64_t *text = (uint64_t *)(argv + job->word_count + 1);
    for (uint32_t i = 0; i < job->text_size; i++)
        text[i] = lanec_load64(&job_queue.text[job->text_offset + i], LANEC_SYSTEM);
    char *word = (char *)text;
    for (uint32_t i = 0; i < job->word_count; word += strlen(word) + 1)
        argv[i++] = word;
    argv[job->word_count] = NULL;
    return argv;
}

static struct job_entry take_job(uint64_t ticket) {
    const uint64_t *shared = (const uint64_t *)&job_queue.entries[ticket & job_queue.entry_mask];
    uint64_t words[] = {lanec_load64(shared, LANEC_SYSTEM), lanec_load64(shared + 1, LANEC_SYSTEM)};
    struct job_entry job;
    __builtin_memcpy(&job, words, sizeof job);
    instance.has_job = true;
    instance.ending = (struct instance_tag){job.instance, .event = INSTANCE_ENDED};
    job_queue.lane_users[lanec_thread_index()] =
        (struct lane_user){job.instance, LANES_IN_LOCKSTEP};
    return job;
}

// It returns when the instance has ended. Only functions that the kernel calls may use an
// instance's variables, so none of these four is inlined.
__attribute__((noinline)) void __lanec_run_instance(uint64_t ticket, int argc, char **argv,
                                                    char **envp) {
    if (!argv) // Or else the optimiser would know that it never returns.
        return;
    if (ticket != NO_TICKET) {
        struct job_entry job = take_job(ticket);
        argc = (int)job.word_count;
        argv = read_arguments(&job);
        instance.name = argv[0];
        __lanec_announce_instance();
        envp = __lanec_take_environment(envp);
    }
    run_constructors(argc, argv, envp);
    errno = 0;
    exit(main(argc, argv, envp));
}

__attribute__((noinline)) static void write_back(void) {
    __lanec_write_back_mappings();
}

__attribute__((noinline)) static void clean_up(void) {
    __lanec_free_instance_heap();
}

__attribute__((noinline)) static void report(void) {
    __lanec_send_ending();
}

static uint64_t await_offer(lanec_lanes lanes, uint64_t least) {
    uint64_t offer = 0;
    if (lanec_is_first_lane(lanes))
        offer = lanec_await_count_(&job_queue.latest_offer, job_queue.offer, least);
    lanec_sync_lanes(lanes); // The others too see the jobs.
    return lanec_broadcast64(lanes, offer);
}

static uint64_t take_tickets(lanec_lanes lanes, lanec_lanes wanting) {
    uint64_t first = 0;
    if (wanting && lanec_is_first_lane(lanes))
        first = lanec_fetch_add64(&job_queue.taken, lanec_count_lanes(wanting));
    return lanec_broadcast64(lanes, first) + lanec_lane_rank(wanting);
}

// A lane whose job has yet to be offered keeps its ticket, and does not hold up the others.
static void run_jobs(char **argv, char **envp) {
    lanec_lanes lanes = ~(lanec_lanes)0 >> (LANEC_MAX_LANES - lanec_lane_count());
    uint64_t warps = lanec_thread_count() / lanec_lane_count();
    uint64_t rank = lanec_lane_index() * warps + lanec_thread_index() / lanec_lane_count();
    // A lane that waits for a lock could keep the neighbour that holds it from running.
    bool takes_part =
        rank < job_queue.at_once && (!__lanec_program_awaits_record_locks || rank < warps);
    if (!lanec_ballot(lanes, takes_part))
        return;
    unsigned char *block = job_queue.variables + rank * __lanec_block_in_memory.size;
    for (uint64_t ticket = NO_TICKET, least = job_offer(1, 1), offer;
         (offer = await_offer(lanes, least)) != NO_MORE_OFFERS;) {
        bool wants = takes_part && ticket == NO_TICKET && lanec_lane_index() < offered_lanes(offer);
        uint64_t next = take_tickets(lanes, lanec_ballot(lanes, wants));
        ticket = wants ? next : ticket;
        lanec_lanes starting = lanec_ballot(lanes, ticket < offered_jobs(offer));
        least = starting ? offer : offer + 1;
        renew_variables(lanes, starting, block);
        if (has_own_lane(starting)) {
            __lanec_run_instance(ticket, 0, argv, envp);
            if (__lanec_write_back_mappings)
                write_back();
            clean_up();
            report();
            ticket = NO_TICKET;
        }
        lanec_sync_lanes(lanes);
    }
}

// It gets the stores that complete the initialisers of shared variables.
LANEC_KERNEL void __lanec_in_ensemble_begin(int argc, char **argv, char **envp) {
    (void)argc, (void)argv, (void)envp;
}

LANEC_KERNEL void __lanec_in_ensemble_start(int argc, char **argv, char **envp) {
    if (job_queue.at_once) {
        run_jobs(argv, envp);
    } else if (lanec_thread_index() == 0) {
        renew_variables(1, 1, __lanec_lone_variables());
        __lanec_run_instance(NO_TICKET, argc, argv, envp);
    }
}

// Every image with a main has all three, though here the run has ended before this.
LANEC_KERNEL void __lanec_in_ensemble_end(void) {}
