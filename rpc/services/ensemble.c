// An ensemble's life, and the queue in host memory from which the device takes its jobs.
#include "rpc/services/ensemble.h"
#include "rpc/services/file_handlers.h"
#include "rpc/services/mapping.h"

#include <stdlib.h>
#include <string.h>

extern const struct service_area ensemble_area;

// Jobs beyond a round for every lane, so that a few lanes with short jobs need not wait.
enum { SPARE_JOBS = 4096 };
enum { USUAL_TEXT_BYTES = 256, VARIABLES_ALIGNMENT = 4096, OFFER_LINE_WORDS = 16 };

lanec_ensemble *ensemble_of(lanec_server *server) {
    lanec_ensemble *ensemble = server_area_state(server, &ensemble_area);
    return ensemble && ensemble->capacity ? ensemble : NULL;
}

struct instance *live_instance(lanec_ensemble *ensemble, uint32_t number) {
    return number < ensemble->ever_used && ensemble->instances[number].run.is_live
               ? &ensemble->instances[number]
               : NULL;
}

// ---- The queue ----

static void line_up(struct instance_line *line, struct instance *instance) {
    instance->next = NULL;
    *(line->first ? &line->last->next : &line->first) = instance;
    line->last = instance;
}

// A job's text is in one piece, so it may skip the end of the room.
static bool try_to_queue(lanec_ensemble *ensemble, struct instance *instance) {
    __auto_type queue = &ensemble->queue;
    uint64_t start = queue->text_end, offset = start % queue->text_size;
    if (offset + instance->text_size > queue->text_size)
        start += queue->text_size - offset, offset = 0;
    if (queue->end - queue->first > queue->mask ||
        start + instance->text_size - queue->text_first > queue->text_size)
        return false;
    uint32_t number = (uint32_t)(instance - ensemble->instances);
    memcpy(queue->text + offset, instance->text, instance->text_size * sizeof *queue->text);
    queue->text_end = start + instance->text_size;
    queue->entries[queue->end & queue->mask] =
        (struct job_entry){number, instance->word_count, (uint32_t)offset, instance->text_size};
    queue->jobs[queue->end & queue->mask] = (struct queued_job){.text_end = queue->text_end};
    ensemble->signals_sent[number].word = 0;
    instance->run = (struct run){.is_live = true,
                                 .is_queued = true,
                                 .place_in_queue = queue->end++,
                                 .throttlings = ensemble->crowd.throttlings};
    ensemble->live++;
    return true;
}

static uint32_t fewer(uint32_t one, uint32_t other) {
    return one < other ? one : other;
}

static void publish(lanec_ensemble *ensemble, uint64_t offer) {
    // Pairs with the device's load of the offer: it sees the jobs.
    __atomic_store_n(ensemble->queue.offer, offer, __ATOMIC_RELEASE);
}

static void advance(lanec_ensemble *ensemble) {
    uint64_t queued = ensemble->queue.end;
    for (;;) {
        struct instance_line *line =
            ensemble->returned.first ? &ensemble->returned : &ensemble->fresh;
        if (!line->first || ensemble->live >= ensemble->crowd.most_live ||
            !try_to_queue(ensemble, line->first))
            break;
        line->first = line->first->next;
    }
    if (ensemble->queue.end != queued) {
        uint32_t together = fewer(fewer(ensemble->unfinished, ensemble->crowd.most_live),
                                  ensemble->options.at_once);
        publish(ensemble,
                job_offer(ensemble->queue.end, (together - 1) / ensemble->options.warps + 1));
    } else if (ensemble->is_closed && !ensemble->unfinished) {
        publish(ensemble, NO_MORE_OFFERS);
        server_end_at_once(ensemble->server, LANEC_EXITED, 0);
    }
}

void leave_queue(lanec_ensemble *ensemble, struct instance *instance) {
    __auto_type queue = &ensemble->queue;
    if (!instance->run.is_queued)
        return;
    instance->run.is_queued = false;
    queue->jobs[instance->run.place_in_queue & queue->mask].is_read = true;
    for (; queue->first < queue->end && queue->jobs[queue->first & queue->mask].is_read;
         queue->first++)
        queue->text_first = queue->jobs[queue->first & queue->mask].text_end;
    advance(ensemble);
}

void end_run(lanec_ensemble *ensemble, struct instance *instance, bool starts_again) {
    ensemble->live--;
    ensemble->endings++;
    if (starts_again) {
        line_up(&ensemble->returned, instance);
    } else {
        free(instance->text);
        *instance = (struct instance){.next = ensemble->unused};
        ensemble->unused = instance;
        // A wake for each ending would cost more than a short job does.
        if (--ensemble->unfinished <= ensemble->capacity - SPARE_JOBS / 4)
            pthread_cond_signal(&ensemble->has_room);
    }
    advance(ensemble);
}

void close_files_of(struct run *run) {
    if (run->mappings)
        destroy_mappings(atomic_exchange(&run->mappings, NULL));
    if (run->files) {
        forget_locked_files(file_table_locks(run->files));
        file_table_destroy(atomic_exchange(&run->files, NULL));
    }
}

// ---- Offers ----

static enum lanec_offer copy_job(const struct lanec_job *job, struct instance *instance) {
    size_t size = 0, count = 0;
    for (; job->argv[count]; count++)
        size += strlen(job->argv[count]) + 1;
    if (size > LANEC_JOB_TEXT_LIMIT)
        return LANEC_JOB_TOO_LONG;
    size_t words = size / sizeof(uint64_t) + (size % sizeof(uint64_t) != 0);
    char *text = calloc(1, words * sizeof(uint64_t) + (job->input ? strlen(job->input) : 0) + 1);
    if (!text)
        return LANEC_JOB_NO_MEMORY;
    *instance = (struct instance){
        .handle = job->handle,
        .text = (uint64_t *)text,
        .input = job->input ? strcpy(text + words * sizeof(uint64_t), job->input) : NULL,
        .word_count = (uint32_t)count,
        .text_size = (uint32_t)words};
    for (size_t i = 0; i < count; i++)
        text = stpcpy(text, job->argv[i]) + 1;
    return LANEC_JOB_TAKEN;
}

enum lanec_offer lanec_ensemble_offer(lanec_ensemble *ensemble, const struct lanec_job *job,
                                      uint64_t wait_nanoseconds) {
    struct instance copy;
    enum lanec_offer result = copy_job(job, &copy);
    if (result != LANEC_JOB_TAKEN)
        return result;
    struct timespec deadline = deadline_in(wait_nanoseconds);
    pthread_mutex_lock(&ensemble->mutex);
    while (ensemble->unfinished == ensemble->capacity && wait_nanoseconds &&
           !pthread_cond_clockwait(&ensemble->has_room, &ensemble->mutex, CLOCK_MONOTONIC,
                                   &deadline)) {
    }
    if (ensemble->unfinished < ensemble->capacity) {
        struct instance *instance =
            ensemble->unused ? ensemble->unused : &ensemble->instances[ensemble->ever_used++];
        ensemble->unused = instance->next;
        *instance = copy;
        instance->serial = ensemble->offers++;
        ensemble->unfinished++;
        line_up(&ensemble->fresh, instance);
        advance(ensemble);
    } else {
        free(copy.text);
        result = LANEC_NO_ROOM_YET;
    }
    pthread_mutex_unlock(&ensemble->mutex);
    return result;
}

void lanec_ensemble_close(lanec_ensemble *ensemble) {
    pthread_mutex_lock(&ensemble->mutex);
    ensemble->is_closed = true;
    advance(ensemble);
    pthread_mutex_unlock(&ensemble->mutex);
}

// ---- Its memory ----

static void free_memory(lanec_ensemble *ensemble) {
    const struct lanec_device *device = server_device(ensemble->server);
    if (ensemble->shared_memory)
        device->free_shared(device->context, ensemble->shared_memory);
    if (ensemble->device_memory)
        device->free_device(device->context, ensemble->device_memory);
    free(ensemble->instances);
    free(ensemble->queue.jobs);
    free(ensemble->crowd.warps);
    ensemble->shared_memory = ensemble->device_memory = NULL;
    ensemble->instances = NULL, ensemble->queue.jobs = NULL, ensemble->crowd.warps = NULL;
}

static lanec_status allocate_memory(lanec_ensemble *ensemble, uint32_t capacity) {
    const struct lanec_device *device = server_device(ensemble->server);
    const struct lanec_ensemble_options *options = &ensemble->options;
    __auto_type queue = &ensemble->queue;
    queue->mask = UINT32_MAX >> __builtin_clz(capacity);
    size_t entries = (size_t)queue->mask + 1, threads = (size_t)options->warps * device->lane_count,
           text = 2 * (size_t)LANEC_JOB_TEXT_LIMIT + (size_t)options->at_once * USUAL_TEXT_BYTES;
    queue->text_size = (uint32_t)(text / sizeof *queue->text);
    ensemble->instances = calloc(capacity, sizeof *ensemble->instances);
    queue->jobs = calloc(entries, sizeof *queue->jobs);
    ensemble->crowd.warps = calloc(options->warps, sizeof *ensemble->crowd.warps);
    ensemble->shared_memory = device->allocate_shared(
        device->context,
        OFFER_LINE_WORDS * sizeof *queue->offer + text + entries * sizeof *queue->entries +
            threads * sizeof *ensemble->lane_users + capacity * sizeof *ensemble->signals_sent);
    if (!ensemble->instances || !queue->jobs || !ensemble->crowd.warps || !ensemble->shared_memory)
        return LANEC_OUT_OF_HOST_MEMORY;
    queue->offer = ensemble->shared_memory;
    *queue->offer = 0;
    queue->text = queue->offer + OFFER_LINE_WORDS;
    queue->entries = (struct job_entry *)(queue->text + queue->text_size);
    ensemble->lane_users = (struct lane_user *)(queue->entries + entries);
    ensemble->signals_sent = (union signal_counts *)(ensemble->lane_users + threads);
    ensemble->device_memory = device->allocate_device(
        device->context, options->at_once * options->instance_bytes + VARIABLES_ALIGNMENT);
    return ensemble->device_memory ? LANEC_OK : LANEC_OUT_OF_DEVICE_MEMORY;
}

static lanec_status show_queue(const lanec_ensemble *ensemble, void *module) {
    const struct lanec_device *device = server_device(ensemble->server);
    void *variable = device->find_symbol(device->context, module, JOB_QUEUE_VARIABLE);
    if (!variable)
        return LANEC_NOT_A_LANEC_MODULE;
    struct job_queue queue = {.entries = ensemble->queue.entries,
                              .text = ensemble->queue.text,
                              .offer = ensemble->queue.offer,
                              .lane_users = ensemble->lane_users,
                              .signals_sent = ensemble->signals_sent,
                              .variables =
                                  __builtin_align_up(ensemble->device_memory, VARIABLES_ALIGNMENT),
                              .entry_mask = ensemble->queue.mask,
                              .at_once = ensemble->options.at_once};
    return device->copy_to_device(device->context, variable, &queue, sizeof queue)
               ? LANEC_OK
               : LANEC_COPY_FAILED;
}

static bool are_valid(const struct lanec_device *device,
                      const struct lanec_ensemble_options *options,
                      const struct lanec_ensemble_callbacks *callbacks) {
    enum { MOST_AT_ONCE = 1 << 24 };
    return device->find_symbol && options && options->at_once && options->at_once <= MOST_AT_ONCE &&
           options->at_once <= (uint64_t)options->warps * device->lane_count &&
           options->instance_bytes <= SIZE_MAX / 2 / MOST_AT_ONCE && callbacks &&
           callbacks->started && callbacks->output && callbacks->changes_outside &&
           callbacks->put_back && callbacks->ended;
}

lanec_status lanec_ensemble_create(lanec_server *server, void *module,
                                   const struct lanec_ensemble_options *options,
                                   const struct lanec_ensemble_callbacks *callbacks,
                                   lanec_ensemble **created) {
    if (!server || !created || !are_valid(server_device(server), options, callbacks))
        return LANEC_INVALID_ARGUMENT;
    if (ensemble_of(server))
        return LANEC_ALREADY_RUNNING;
    lanec_ensemble *ensemble = server_area_state(server, &ensemble_area);
    ensemble->options = *options;
    ensemble->callbacks = *callbacks;
    uint32_t capacity = 2 * options->at_once + SPARE_JOBS;
    lanec_status status = allocate_memory(ensemble, capacity);
    if (status == LANEC_OK)
        status = show_queue(ensemble, module);
    if (status != LANEC_OK) {
        free_memory(ensemble);
        return status;
    }
    ensemble->capacity = ensemble->crowd.most_live = capacity;
    server_expect_instances(server);
    *created = ensemble;
    return LANEC_OK;
}

static void *create(lanec_server *server) {
    lanec_ensemble *ensemble = calloc(1, sizeof *ensemble);
    if (!ensemble)
        return NULL;
    ensemble->server = server;
    pthread_mutex_init(&ensemble->telling, NULL);
    pthread_mutex_init(&ensemble->mutex, NULL);
    pthread_cond_init(&ensemble->has_room, NULL);
    return ensemble;
}

static void destroy(void *state) {
    lanec_ensemble *ensemble = state;
    for (uint32_t i = 0; i < ensemble->ever_used; i++) {
        close_files_of(&ensemble->instances[i].run);
        free(ensemble->instances[i].text);
    }
    free_memory(ensemble);
    pthread_cond_destroy(&ensemble->has_room);
    pthread_mutex_destroy(&ensemble->mutex);
    pthread_mutex_destroy(&ensemble->telling);
    free(ensemble);
}

static const struct service services[] = {
    [OPCODE_AWAIT_HEAP - ENSEMBLE_OPCODES] = {.name = "await_heap", .handle = await_heap},
    [OPCODE_INSTANCE_ALARM - ENSEMBLE_OPCODES] = {.name = "alarm", .handle = set_instance_alarm},
};

const struct service_area ensemble_area = {
    .first_opcode = ENSEMBLE_OPCODES,
    .services = services,
    .service_count = sizeof services / sizeof *services,
    .create = create,
    .destroy = destroy,
};
