#include "loader/ensemble/roll.h"

#include "loader/ending.h"
#include "loader/ensemble/results.h"
#include "loader/ensemble/shared_file.h"
#include "loader/failure.h"
#include "loader/hash.h"
#include "loader/presence.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#define ROLL_SUFFIX ".roll"
#define TOKEN_FORMAT "%016" PRIx64 "-"
#define HIDDEN_FOLDER ".lanec-ranks"

enum roll_state { OVER, STARTING, OPEN, REMOVED };

// A script may run one command many times, so the runs are numbered. After the head, each rank has
// a seat. The leader shows its presence at its run's number.
struct head {
    uint64_t launch;
    uint64_t token; // names the followers' files; 0 until the roll is open
    uint32_t run, state;
    uint32_t came; // to that run
    uint32_t most_jobs;
};

struct seat {
    uint32_t last_run, followed_run;
};

static const struct options *options;
static char *folder, *path;
static int file = -1;
static struct head head;
static uint32_t run;
static double start;
static struct follower_files files;

static bool fail_in(const char *name) {
    return fail("cannot meet the other ranks in %s: %s; they need a shared folder with working "
                "locks, for --joblog or --results, or else --alone",
                name, strerror(errno));
}

char *folder_beside_joblog(const char *joblog) {
    return formatted("%s.ranks", joblog);
}

bool has_suffix(const char *name, const char *suffix) {
    return strrchr(name, '.') && !strcmp(strrchr(name, '.'), suffix);
}

char *follower_file(uint32_t rank, const char *suffix) {
    return formatted("%s/" TOKEN_FORMAT "%u%s", folder, head.token, rank, suffix);
}

static bool choose_path(void) {
    struct stat status;
    if (options->joblog && (stat(options->joblog, &status) != 0 || S_ISREG(status.st_mode)))
        folder = folder_beside_joblog(options->joblog);
    else if (open_results(options->results))
        folder = formatted("%s/" HIDDEN_FOLDER, options->results ? options->results : ".");
    else
        return false;
    uint64_t numbers[] = {options->rank.launch, options->rank.size, options->instances,
                          options->resume};
    uint64_t name = hash_bytes(EMPTY_HASH, numbers, sizeof numbers);
    name = hash_text(hash_text(hash_text(name, options->each), options->results), options->joblog);
    for (char **word = options->program; *word; word++)
        name = hash_text(name, *word);
    path = formatted("%s/%016" PRIx64 ROLL_SUFFIX, folder, name);
    return true;
}

// What has not been written reads as zeros.
static bool read_part(int fd, void *part, size_t size, off_t place) {
    memset(part, 0, size);
    return pread(fd, part, size, place) >= 0;
}

static off_t seat_of(uint32_t rank) {
    return (off_t)(sizeof head + rank * sizeof(struct seat));
}

static bool lock_and_read(void) {
    return (lock_shared_file(file, F_WRLCK) && read_part(file, &head, sizeof head, 0)) ||
           fail_in(path);
}

static bool write_and_unlock(void) {
    return (pwrite(file, &head, sizeof head, 0) == sizeof head &&
            lock_shared_file(file, F_UNLCK)) ||
           fail_in(path);
}

// The last to leave a run removes the roll and the folder, perhaps just now.
static bool open_and_lock(void) {
    for (;; close(file)) {
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            return fail_in(folder);
        file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        bool is_read = file >= 0 && lock_and_read();
        if (is_read && head.state != REMOVED)
            return true;
        if (!is_read &&
            ((errno != ENOENT && errno != ESTALE) || steady_seconds() - start > SECONDS_TO_PREPARE))
            return fail_in(path);
    }
}

static bool is_led(int fd, uint32_t which_run) {
    return is_present(fd, FIRST_PRESENCE + (off_t)which_run);
}

bool leader_is_present(void) {
    return is_led(file, run);
}

// Another rank may have opened it already.
static void remove_roll(void) {
    if (unlink(path) == 0) {
        head.state = REMOVED;
        pwrite(file, &head, sizeof head, 0);
    }
    rmdir(folder);
}

static bool make_own_file(const char *suffix, int *fd) {
    char *name = follower_file(options->rank.number, suffix);
    *fd = open(name, O_RDWR | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666);
    bool is_made = (*fd >= 0 && show_presence(*fd, FIRST_PRESENCE)) || fail_in(name);
    free(name);
    return is_made;
}

static bool take_seat(enum role role) {
    if (role == LEADER)
        head = (struct head){.launch = options->rank.launch, .run = run, .state = STARTING};
    if (role == LEADER && !show_presence(file, FIRST_PRESENCE + (off_t)run))
        return fail_in(path);
    if (role == FOLLOWER &&
        !(make_own_file(JOBS_SUFFIX, &files.jobs) && make_own_file(JOURNAL_SUFFIX, &files.journal)))
        return false;
    files.most_jobs = head.most_jobs;
    head.came += run == head.run;
    if (role == BYSTANDER && head.came == options->rank.size && !is_led(file, head.run))
        remove_roll();
    struct seat seat = {run, role == FOLLOWER ? run : 0};
    return (pwrite(file, &seat, sizeof seat, seat_of(options->rank.number)) == sizeof seat ||
            fail_in(path)) &&
           write_and_unlock();
}

bool patience_has_run_out(void) {
    return steady_seconds() - start > SECONDS_TO_COME;
}

// Rank 0 leads if it comes, since it has the launcher's stdin. Another rank that does not find it
// may be on a host with a folder of its own, where leading would run every job a second time.
static bool decide_without_leader(enum role *role) {
    const struct rank *rank = &options->rank;
    if (rank->number && !patience_has_run_out())
        return true;
    int waiting_bytes = 1;
    if (rank->number && reads_stdin(options)) {
        if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) <= 0)
            return true;
        waiting_bytes = ioctl(STDIN_FILENO, FIONREAD, &waiting_bytes) == 0 ? waiting_bytes : 0;
    }
    if (!waiting_bytes)
        *role = BYSTANDER;
    else if (!rank->number || rank->local_size == rank->size || rank->local_size == UNKNOWN_SIZE)
        *role = LEADER;
    return *role != ALONE || steady_seconds() - start < SECONDS_TO_PREPARE ||
           fail("rank 0 has not come to %s; all hosts must share that folder, or give --alone if "
                "rank %u is to run all these jobs itself",
                folder, rank->number);
}

// Leaves the role ALONE while it is not clear.
static bool look_at_roll(enum role *role) {
    struct seat seat;
    if (!read_part(file, &seat, sizeof seat, seat_of(options->rank.number)))
        return fail_in(path);
    run = seat.last_run + 1;
    bool has_leader = is_led(file, head.run);
    if (run > head.run && has_leader)
        return fail("another run of these jobs is using %s", path);
    if (run > head.run)
        return decide_without_leader(role) && (*role != LEADER || take_seat(LEADER));
    bool is_on = run == head.run && has_leader;
    if (is_on && head.state == STARTING)
        return true;
    *role = is_on && head.state == OPEN ? FOLLOWER : BYSTANDER;
    if (*role == BYSTANDER && !is_on)
        fprintf(stderr, "lanec-run: rank %u runs no jobs: it came when their run was over\n",
                options->rank.number);
    return take_seat(*role);
}

bool answer_roll(const struct options *given, enum role *role) {
    options = given;
    start = steady_seconds();
    *role = ALONE;
    if (options->alone || options->rank.size == 1)
        return true;
    if (!choose_path())
        return false;
    for (;; close(file), pause_between_looks()) {
        if (!open_and_lock())
            return false;
        bool is_good = look_at_roll(role);
        if (is_good && *role == ALONE)
            continue;
        if (!head.run) // nobody has a seat
            remove_roll();
        lock_shared_file(file, F_UNLCK);
        return is_good;
    }
}

const struct follower_files *own_files(void) {
    return &files;
}

bool open_roll(uint32_t most_jobs) {
    if (!lock_and_read())
        return false;
    head.state = OPEN;
    head.most_jobs = most_jobs;
    return (getrandom(&head.token, sizeof head.token, 0) > 0 || fail_in(path)) &&
           write_and_unlock();
}

bool close_roll(void) {
    if (!lock_and_read())
        return false;
    head.state = OVER;
    return write_and_unlock();
}

bool admit_followers(bool (*admit)(uint32_t rank)) {
    static uint32_t seen;
    if (seen && seen == options->rank.size)
        return true;
    if (!lock_and_read())
        return false;
    struct buffer text = {0};
    ssize_t size = head.came == seen ? 0 : lseek(file, seat_of(0), SEEK_SET);
    while (size > 0)
        size = buffer_fill(&text, file);
    bool is_good = (size == 0 && lock_shared_file(file, F_UNLCK)) || fail_in(path);
    seen = head.came;
    const struct seat *seats = (const struct seat *)text.bytes;
    for (uint32_t rank = 0; is_good && rank < text.end / sizeof *seats; rank++)
        is_good = seats[rank].followed_run != run || admit(rank);
    free(text.bytes);
    return is_good;
}

uint32_t ranks_that_came(void) {
    return head.came;
}

// Ranks that start a little later must find that the run is over, and a launcher may kill them once
// this one has gone. One that comes later still removes the roll, if it is the last.
void leave_roll(void) {
    while (lock_and_read() && head.came != options->rank.size && !patience_has_run_out() &&
           !interruption() && lock_shared_file(file, F_UNLCK))
        pause_between_looks();
    if (head.came == options->rank.size)
        remove_roll();
    close(file);
}

static void remove_files(const char *in, const char *prefix, const char *suffix) {
    DIR *entries = opendir(in);
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        if (!strncmp(entry->d_name, prefix, strlen(prefix)) && has_suffix(entry->d_name, suffix))
            unlinkat(dirfd(entries), entry->d_name, 0);
    if (entries)
        closedir(entries);
}

// A run that is over keeps its roll for a rank that has yet to come. Beside a joblog, which only
// one launch can use, that rank must be of this launch.
static void remove_if_abandoned(const char *in, const char *name, bool has_joblog) {
    char *roll = formatted("%s/%s", in, name);
    int fd = open(roll, O_RDONLY | O_CLOEXEC);
    struct head old;
    if (fd >= 0 && read_part(fd, &old, sizeof old, 0) && old.run && !is_led(fd, old.run) &&
        (old.state != OVER || (has_joblog && old.launch != options->rank.launch))) {
        char *prefix = formatted(TOKEN_FORMAT, old.token);
        remove_files(in, prefix, JOBS_SUFFIX);
        if (!has_joblog)
            remove_files(in, prefix, JOURNAL_SUFFIX);
        unlink(roll);
        free(prefix);
    }
    close(fd);
    free(roll);
}

void tidy_meeting_place(bool has_joblog) {
    if (!has_joblog && !folder)
        return;
    char *name = has_joblog ? folder_beside_joblog(options->joblog) : needed(strdup(folder));
    DIR *entries = opendir(name);
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        if (has_suffix(entry->d_name, ROLL_SUFFIX))
            remove_if_abandoned(name, entry->d_name, has_joblog);
    if (entries)
        closedir(entries);
    if (has_joblog) // their roll may have gone on to another run
        remove_files(name, "", JOBS_SUFFIX);
    rmdir(name);
    free(name);
}
