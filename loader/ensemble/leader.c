#include "loader/ensemble/leader.h"

#include "loader/ending.h"
#include "loader/ensemble/backlog.h"
#include "loader/ensemble/job_source.h"
#include "loader/ensemble/joblog.h"
#include "loader/ensemble/journal.h"
#include "loader/ensemble/roll.h"
#include "loader/ensemble/shared_file.h"
#include "loader/failure.h"
#include "loader/presence.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A rank holds twice as many jobs as it runs at once, and these. So it is never idle for want of
// them, and a faster rank gets more.
enum { SPARE_JOBS = 32, JOBS_IN_ONE_DEAL = 1 << 14 };

struct follower {
    uint32_t rank;
    char *jobs_path, *journal_path;
    int jobs, journal;
    struct buffer to_send, received;
    uint64_t held, room; // jobs; it has no room until its launch is ready
    bool has_header, has_had_jobs, knows_of_end, is_dismissed, has_gone;
};

static const struct options *options;
static struct follower *followers;
static uint32_t count, active;
static uint64_t own_room;
static double ready_since;
static bool is_dealing, is_dismissing;

static bool fail_in(const char *path) {
    return fail("%s: %s", path, strerror(errno));
}

static uint64_t room_for(uint32_t at_once) {
    return 2 * (uint64_t)at_once + SPARE_JOBS;
}

bool begin_leading(const struct options *given) {
    options = given;
    return open_roll(jobs_to_come());
}

void leader_is_ready(uint32_t at_once) {
    own_room = room_for(at_once);
    ready_since = steady_seconds();
}

static bool admit(uint32_t rank) {
    for (uint32_t i = 0; i < count; i++)
        if (followers[i].rank == rank)
            return true;
    struct follower new = {.rank = rank,
                           .jobs_path = follower_file(rank, JOBS_SUFFIX),
                           .journal_path = follower_file(rank, JOURNAL_SUFFIX)};
    if ((new.jobs = open(new.jobs_path, O_WRONLY | O_APPEND | O_CLOEXEC)) < 0 ||
        (new.journal = open(new.journal_path, O_RDONLY | O_CLOEXEC)) < 0)
        return fail_in(new.jobs < 0 ? new.jobs_path : new.journal_path);
    followers = needed(reallocarray(followers, count + 1, sizeof *followers));
    followers[count++] = new;
    active++;
    widen_backlog();
    return true;
}

static bool take_message(struct follower *follower, const struct message *message,
                         const char *bytes) {
    if (message->kind == LAUNCH_READY) {
        follower->room = room_for(message->job);
        return true;
    }
    if (message->kind == RANK_INTERRUPTED) {
        if (!interruption())
            interrupt_by(message->detail);
        return true;
    }
    struct job *job = find_job(message->job, false);
    if (!job || job->state != AWAY || job->rank != follower->rank)
        return fail("%s is damaged", follower->journal_path);
    if (!apply_to_job(job, message, bytes, follower->journal_path))
        return false;
    follower->held -= job->state == ENDED;
    return job->state != ENDED || note_ending(job);
}

// Its journal is all that knows of its jobs until the joblog lists them.
static bool part_with(struct follower *follower, bool is_read) {
    follower->has_gone = true;
    active--;
    close(follower->jobs), close(follower->journal);
    unlink(follower->jobs_path);
    if (!follower->has_had_jobs || !joblog_can_be_resumed())
        unlink(follower->journal_path);
    else if (is_read)
        adopt_journal(follower->journal_path);
    if (!is_read || !follower->held)
        return is_read;
    if (!is_dismissing && !interruption())
        fprintf(stderr, "lanec-run: rank %u has stopped; rank %u takes back its jobs\n",
                follower->rank, options->rank.number);
    follower->held = 0;
    return take_back_jobs(follower->rank);
}

// It is asked for first, so that nothing can be added to the journal of one that has gone.
static bool collect(struct follower *follower, bool *is_busy) {
    bool is_there = is_present(follower->journal, FIRST_PRESENCE);
    struct buffer *received = &follower->received;
    ssize_t size = read_shared(follower->journal, received);
    bool is_good = size >= 0 || fail_in(follower->journal_path);
    *is_busy |= size > 0;
    if (is_good && !follower->has_header && buffered(received) >= strlen(JOURNAL_HEADER)) {
        follower->has_header = true;
        received->start += strlen(JOURNAL_HEADER);
    }
    struct message message;
    for (const char *bytes;
         is_good && follower->has_header && (bytes = peek_message(received, &message));
         skip_message(received, &message))
        is_good = take_message(follower, &message, bytes);
    if (!is_good)
        return part_with(follower, false);
    return is_there || size > 0 || part_with(follower, true);
}

// Otherwise the first rank to be ready would take all of a small ensemble.
static bool has_waited_for_all(void) {
    bool is_preparing = false;
    for (uint32_t i = 0; i < count; i++)
        is_preparing |= !followers[i].room && !followers[i].has_gone;
    uint32_t came = ranks_that_came(), size = options->rank.size;
    if (!own_room || (came != size && !patience_has_run_out()) ||
        (is_preparing && steady_seconds() - ready_since < SECONDS_TO_PREPARE))
        return false;
    if (came < size)
        fprintf(stderr,
                "lanec-run: only %u of the %u ranks came with this command, and all the jobs run "
                "there; --alone does not wait for other ranks\n",
                came, size);
    return true;
}

// Each round starts with another rank, since a sweep's long jobs often come at a fixed distance.
// Place `count` is the leader's own. Returns false if none has room.
static bool choose_place(uint32_t *place) {
    static uint32_t next, left;
    static unsigned seed;
    for (uint32_t tries = 0; tries < 2 * (count + 1); tries++) {
        if (!left)
            next = (uint32_t)rand_r(&seed), left = count + 1;
        *place = next++ % (count + 1);
        left--;
        if (*place == count
                ? jobs_here() < own_room
                : !followers[*place].has_gone && followers[*place].held < followers[*place].room)
            return true;
    }
    return false;
}

static void send_away(struct job *job, struct follower *follower) {
    job->state = AWAY;
    job->is_dealt = true;
    job->rank = follower->rank;
    follower->held++;
    follower->has_had_jobs = true;
    const char *path = job->output_path ? job->output_path : "";
    size_t size = strlen(path) + 1;
    struct message message = {job->number, RUN_JOB, 0, (uint32_t)(size + job->words.end)};
    buffer_add(&follower->to_send, &message, sizeof message);
    buffer_add(&follower->to_send, path, size);
    buffer_add(&follower->to_send, job->words.bytes, job->words.end);
}

static bool deal(bool *is_busy, bool *stops) {
    uint32_t place;
    for (uint32_t dealt = 0; dealt < JOBS_IN_ONE_DEAL; dealt++) {
        if (!jobs_to_come() || backlog_is_full() || !choose_place(&place))
            return true;
        struct job *job;
        bool is_read = next_job(&job);
        if (job && job->state == WAITING && place < count)
            send_away(job, &followers[place]);
        *stops = job && !add_to_backlog(job);
        if (!job || !is_read || *stops)
            return is_read && !*stops;
    }
    *is_busy = true;
    return true;
}

static bool send_to(struct follower *follower) {
    struct buffer *to_send = &follower->to_send;
    if (!follower->knows_of_end && (is_dismissing || !jobs_to_come())) {
        uint64_t digest = job_source_digest();
        add_message(to_send, (struct message){.kind = NO_MORE_JOBS, .size = sizeof digest},
                    &digest);
        follower->knows_of_end = true;
    }
    if (is_dismissing && !follower->is_dismissed)
        add_message(to_send, (struct message){.kind = STOP_JOBS}, NULL);
    follower->is_dismissed = is_dismissing;
    size_t size = to_send->end;
    to_send->end = 0;
    if (!size || append_shared(follower->jobs, to_send->bytes, size))
        return true;
    fail_in(follower->jobs_path);
    return part_with(follower, false);
}

bool tend_followers(bool deals, bool *is_busy, bool *stops) {
    bool is_sound = is_dismissing || admit_followers(admit);
    for (uint32_t i = 0; i < count; i++)
        is_sound &= followers[i].has_gone || collect(&followers[i], is_busy);
    deals = deals && is_sound && (is_dealing = is_dealing || has_waited_for_all());
    bool is_dealt = !deals || deal(is_busy, stops);
    for (uint32_t i = 0; i < count; i++)
        is_sound &= followers[i].has_gone || send_to(&followers[i]);
    *stops |= !is_sound;
    return is_sound && is_dealt;
}

bool followers_have_jobs(void) {
    for (uint32_t i = 0; i < count; i++)
        if (followers[i].held)
            return true;
    return false;
}

bool dismiss_followers(void) {
    is_dismissing = true;
    return close_roll() && admit_followers(admit);
}

bool has_followers(void) {
    return active;
}
