#include "rpc/services/file_table.h"
#include "rpc/services/births.h"
#include "rpc/wire/file.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { STANDARD_STREAMS = 3 };

struct file_table {
    lanec_server *server;
    pthread_mutex_t mutex;
    struct open_file **files;
    bool *is_inherited;
    size_t size;
    size_t first_free; // none below it is free
    struct open_file *folder;
    atomic_int mask;
    struct descriptor_limits limits;
    struct process_limits process_limits;
    struct record_locks locks;
    const char *input;
    struct open_file *captures[STANDARD_STREAMS];
};

static struct open_file *new_file(struct open_file fields) {
    struct open_file *file = malloc(sizeof *file);
    if (file)
        *file = fields;
    return file;
}

static mode_t type_of(int fd) {
    struct stat status;
    return fstat(fd, &status) == 0 ? status.st_mode & S_IFMT : 0;
}

struct open_file *open_file_adopt(int fd) {
    struct open_file *file = new_file((struct open_file){fd, .type = type_of(fd), .references = 1});
    if (!file)
        close(fd);
    return file;
}

mode_t open_file_type(const struct open_file *file) {
    return file->is_borrowed ? type_of(file->fd) : file->type;
}

// The number stays taken, so that nothing else of the application's comes to be its stdout.
static int point_at_null(int fd) {
    int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    int error = null < 0 || dup2(null, fd) < 0 ? -errno : 0;
    if (null >= 0)
        close(null);
    return error;
}

int open_file_release(struct open_file *file) {
    if (!file || atomic_fetch_sub(&file->references, 1) > 1)
        return 0;
    int fd = file->fd;
    bool is_borrowed = file->is_borrowed, is_given_up = file->is_given_up;
    free(file);
    if (is_borrowed)
        return is_given_up ? point_at_null(fd) : 0;
    return fd < 0 ? 0 : close_between_births(fd);
}

static struct open_file *file_at(const struct file_table *table, int64_t descriptor) {
    return (uint64_t)descriptor < table->size ? table->files[descriptor] : NULL;
}

static bool make_room(struct file_table *table, size_t descriptor) {
    if (descriptor < table->size)
        return true;
    size_t size = 2 * descriptor + 16;
    bool *is_inherited = realloc(table->is_inherited, size);
    struct open_file **files = is_inherited ? calloc(size, sizeof *files) : NULL;
    table->is_inherited = is_inherited ? is_inherited : table->is_inherited;
    if (!files)
        return false;
    if (table->size)
        memcpy(files, table->files, table->size * sizeof *files);
    free(table->files);
    table->files = files;
    table->size = size;
    return true;
}

static int64_t store(struct file_table *table, struct open_file *file, int64_t descriptor,
                     bool is_inherited) {
    if (!make_room(table, (size_t)descriptor))
        return -ENOMEM;
    if (descriptor == RING_STDOUT || descriptor == RING_STDERR)
        server_clear_write_error(table->server, (enum ring_stream)descriptor);
    open_file_retain(file);
    table->files[descriptor] = file;
    table->is_inherited[descriptor] = is_inherited;
    while (file_at(table, (int64_t)table->first_free))
        table->first_free++;
    return descriptor;
}

static bool is_in_range(struct file_table *table, int64_t descriptor) {
    return descriptor >= 0 && descriptor < file_table_limits(table).soft;
}

size_t file_table_size(struct file_table *table) {
    pthread_mutex_lock(&table->mutex);
    size_t size = table->size;
    pthread_mutex_unlock(&table->mutex);
    return size;
}

struct descriptor_limits file_table_limits(struct file_table *table) {
    pthread_mutex_lock(&table->mutex);
    struct descriptor_limits limits = table->limits;
    pthread_mutex_unlock(&table->mutex);
    return limits;
}

int file_table_set_limits(struct file_table *table, struct descriptor_limits limits) {
    pthread_mutex_lock(&table->mutex);
    int error = limits.soft > limits.hard ? EINVAL : limits.hard > table->limits.hard ? EPERM : 0;
    if (!error) {
        table->limits = limits;
        table->process_limits.soft[RLIMIT_NOFILE] = limits.soft; // for children
        table->process_limits.hard[RLIMIT_NOFILE] = limits.hard;
    }
    pthread_mutex_unlock(&table->mutex);
    return -error;
}

struct process_limits *file_table_process_limits(struct file_table *table) {
    return &table->process_limits;
}

struct record_locks *file_table_locks(struct file_table *table) {
    return &table->locks;
}

// A FIFO must not keep this thread waiting for its writer.
static void open_stream(struct file_table *table, struct open_file *file, int64_t descriptor) {
    bool is_input = descriptor == STDIN_FILENO;
    file->fd = is_input ? open(table->input ? table->input : "/dev/null",
                               O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)
                        : memfd_create("lanec-instance", MFD_CLOEXEC);
    fcntl(file->fd, F_SETFL, is_input ? 0 : O_APPEND);
    file->type = type_of(file->fd);
    file->awaits_use = false;
    if (!is_input)
        open_file_retain(table->captures[descriptor] = file);
}

bool file_table_awaits_use(struct file_table *table, int64_t descriptor) {
    pthread_mutex_lock(&table->mutex);
    const struct open_file *file = file_at(table, descriptor);
    bool awaits_use = file && file->awaits_use;
    pthread_mutex_unlock(&table->mutex);
    return awaits_use;
}

int file_table_capture(struct file_table *table, int stream) {
    return table->captures[stream] ? table->captures[stream]->fd : -1;
}

struct open_file *file_table_find(struct file_table *table, int64_t descriptor) {
    pthread_mutex_lock(&table->mutex);
    struct open_file *file = file_at(table, descriptor);
    if (file && file->awaits_use) {
        int cancelling; // open could end this thread with the mutex held
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
        open_stream(table, file, descriptor);
        pthread_setcancelstate(cancelling, NULL);
    }
    if (file)
        open_file_retain(file);
    pthread_mutex_unlock(&table->mutex);
    return file;
}

int64_t file_table_add(struct file_table *table, struct open_file *file, int64_t lowest,
                       bool is_inherited) {
    if (lowest && !is_in_range(table, lowest))
        return -EINVAL;
    pthread_mutex_lock(&table->mutex);
    int64_t descriptor = (size_t)lowest > table->first_free ? lowest : (int64_t)table->first_free;
    while (file_at(table, descriptor))
        descriptor++;
    descriptor =
        descriptor < table->limits.soft ? store(table, file, descriptor, is_inherited) : -EMFILE;
    pthread_mutex_unlock(&table->mutex);
    return descriptor;
}

int64_t file_table_replace(struct file_table *table, struct open_file *file, int64_t descriptor,
                           bool is_inherited) {
    if (!is_in_range(table, descriptor))
        return -EBADF;
    pthread_mutex_lock(&table->mutex);
    struct open_file *replaced = file_at(table, descriptor);
    descriptor = store(table, file, descriptor, is_inherited);
    pthread_mutex_unlock(&table->mutex);
    open_file_release(replaced);
    return descriptor;
}

int64_t file_table_close(struct file_table *table, int64_t descriptor) {
    pthread_mutex_lock(&table->mutex);
    struct open_file *file = file_at(table, descriptor);
    if (file) {
        table->files[descriptor] = NULL;
        if ((size_t)descriptor < table->first_free)
            table->first_free = (size_t)descriptor;
    }
    pthread_mutex_unlock(&table->mutex);
    return file ? open_file_release(file) : -EBADF;
}

bool file_table_inheritance(struct file_table *table, int64_t descriptor, const bool *wanted) {
    pthread_mutex_lock(&table->mutex);
    bool is_open = file_at(table, descriptor) != NULL;
    bool was_inherited = is_open && table->is_inherited[descriptor];
    if (is_open && wanted)
        table->is_inherited[descriptor] = *wanted;
    pthread_mutex_unlock(&table->mutex);
    return was_inherited;
}

struct open_file *file_table_folder(struct file_table *table) {
    pthread_mutex_lock(&table->mutex);
    struct open_file *folder = table->folder;
    if (folder)
        open_file_retain(folder);
    pthread_mutex_unlock(&table->mutex);
    return folder;
}

void file_table_set_folder(struct file_table *table, struct open_file *folder) {
    pthread_mutex_lock(&table->mutex);
    struct open_file *replaced = table->folder;
    table->folder = folder;
    pthread_mutex_unlock(&table->mutex);
    open_file_release(replaced);
}

int file_table_mask(struct file_table *table) {
    return table->mask;
}

int file_table_set_mask(struct file_table *table, int mask) {
    return atomic_exchange(&table->mask, mask);
}

static bool has_one_use(const struct lanec_server_options *options, int fd) {
    int uses = fd == options->message_fd;
    for (int descriptor = 0; descriptor < STANDARD_STREAMS; descriptor++)
        uses += options->standard_fds[descriptor] == fd;
    return uses == 1;
}

// A standard stream that is not open must not come to name whichever file takes its number.
static struct open_file borrowed(const struct lanec_server_options *options, int descriptor) {
    int fd = options->standard_fds[descriptor];
    bool is_open = fcntl(fd, F_GETFD) >= 0;
    return (struct open_file){is_open ? fd : -1, .is_borrowed = true,
                              .is_given_up = is_open && options->closes_standard_fds &&
                                             has_one_use(options, fd),
                              .references = 1};
}

int file_table_inherit(struct file_table *table, int fd) {
    struct open_file *file = open_file_adopt(fd);
    pthread_mutex_lock(&table->mutex);
    int64_t result = !file ? -ENOMEM : file_at(table, fd) ? -EEXIST : store(table, file, fd, true);
    pthread_mutex_unlock(&table->mutex);
    open_file_release(file);
    return result < 0 ? (int)result : 0;
}

static uint32_t hosts_limit(void) {
    struct rlimit files;
    return getrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur < DESCRIPTOR_LIMIT
               ? (uint32_t)files.rlim_cur
               : DESCRIPTOR_LIMIT;
}

static struct file_table *create(lanec_server *server, bool is_apart) {
    struct file_table *table = calloc(1, sizeof *table);
    if (!table)
        return NULL;
    pthread_mutex_init(&table->mutex, NULL);
    pthread_mutex_init(&table->locks.mutex, NULL);
    table->server = server;
    table->mask = HOSTS_MASK;
    table->limits.soft = table->limits.hard = hosts_limit();
    lift_limits(&table->process_limits);
    for (int descriptor = 0; descriptor < STANDARD_STREAMS; descriptor++) {
        struct open_file *file =
            new_file(is_apart ? (struct open_file){-1, .awaits_use = true, .references = 1}
                              : borrowed(server_options(server), descriptor));
        bool succeeded = file && store(table, file, descriptor, true) >= 0;
        open_file_release(file);
        if (!succeeded) {
            file_table_destroy(table);
            return NULL;
        }
    }
    return table;
}

struct file_table *file_table_create(lanec_server *server) {
    return create(server, false);
}

struct file_table *file_table_create_apart(lanec_server *server, const char *input) {
    struct file_table *table = create(server, true);
    if (table)
        table->input = input;
    return table;
}

void file_table_destroy(struct file_table *table) {
    for (int stream = 0; stream < STANDARD_STREAMS; stream++)
        open_file_release(table->captures[stream]);
    for (size_t i = 0; i < table->size; i++) {
        if (table->files[i])
            table->files[i]->is_given_up = false; // The program did not close it.
        open_file_release(table->files[i]);
    }
    open_file_release(table->folder);
    pthread_mutex_destroy(&table->locks.mutex);
    pthread_mutex_destroy(&table->mutex);
    free(table->is_inherited);
    free(table->files);
    free(table);
}
