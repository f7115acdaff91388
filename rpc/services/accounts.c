#include "rpc/services/accounts.h"

#include "rpc/services/file_translate.h"
#include "rpc/wire/accounts.h"
#include <grp.h>
#include <inttypes.h>
#include <limits.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>

struct search {
    struct account_arguments wanted;
    char name[LOGIN_NAME_MAX];
    struct service_call *call;
    size_t answer_size;
    char *room; // for the host's libc
    size_t room_size;
};

// Counts the bytes whether or not they fit.
static void add_bytes(struct search *search, const void *bytes, size_t size) {
    if (search->answer_size + size <= search->call->output_capacity)
        memcpy((char *)search->call->output + search->answer_size, bytes, size);
    search->answer_size += size;
}

// Its texts are those of two lists. A source of accounts may leave any text NULL.
static void add_account(struct search *search, struct account account, char *const *first,
                        char *const *members) {
    static char *const nothing = NULL;
    uint32_t first_count = account.text_count;
    while (members && members[account.text_count - first_count])
        account.text_count++;
    size_t start = search->answer_size;
    add_bytes(search, &account, sizeof account);
    for (uint32_t i = 0; i <= account.text_count; i++)
        add_bytes(search, (const void *)&nothing, sizeof nothing);
    for (uint32_t i = 0; i < account.text_count; i++) {
        const char *text = i < first_count ? first[i] : members[i - first_count];
        add_bytes(search, text ? text : "", text ? strlen(text) + 1 : 1);
    }
    add_bytes(search, (const void *)&nothing, -search->answer_size % sizeof nothing);
    account.size = (uint32_t)(search->answer_size - start);
    if (search->answer_size <= search->call->output_capacity)
        memcpy((char *)search->call->output + start, &account, sizeof account);
}

// These two add one account, or return an errno.
static int add_user(struct search *search) {
    struct passwd user, *found;
    char *room = search->room;
    size_t size = search->room_size;
    int error = search->wanted.key == EVERY_ACCOUNT ? getpwent_r(&user, room, size, &found)
                : search->wanted.key == BY_NUMBER
                    ? getpwuid_r(search->wanted.number, &user, room, size, &found)
                    : getpwnam_r(search->name, &user, room, size, &found);
    if (error || !found)
        return error ? error : ENOENT;
    add_account(search, (struct account){0, user.pw_uid, user.pw_gid, 5},
                (char *[]){user.pw_name, user.pw_passwd, user.pw_gecos, user.pw_dir, user.pw_shell},
                NULL);
    return 0;
}

static int add_group(struct search *search) {
    struct group group, *found;
    char *room = search->room;
    size_t size = search->room_size;
    int error = search->wanted.key == EVERY_ACCOUNT ? getgrent_r(&group, room, size, &found)
                : search->wanted.key == BY_NUMBER
                    ? getgrgid_r(search->wanted.number, &group, room, size, &found)
                    : getgrnam_r(search->name, &group, room, size, &found);
    if (error || !found)
        return error ? error : ENOENT;
    add_account(search, (struct account){0, group.gr_gid, group.gr_gid, 2},
                (char *[]){group.gr_name, group.gr_passwd}, group.gr_mem);
    return 0;
}

static int add_next(struct search *search) {
    enum { FIRST_ROOM = 4096 };
    int error = ERANGE;
    for (size_t size = search->room ? search->room_size : FIRST_ROOM; error == ERANGE; size *= 2) {
        char *room = realloc(search->room, size);
        if (!room)
            return ENOMEM;
        search->room = room, search->room_size = size;
        error = search->wanted.kind == USER_ACCOUNT ? add_user(search) : add_group(search);
    }
    return error;
}

// The host has one position in each list, for all its servers.
static int add_all(struct search *search) {
    static pthread_mutex_t positions = PTHREAD_MUTEX_INITIALIZER;
    bool is_user = search->wanted.kind == USER_ACCOUNT;
    pthread_mutex_lock(&positions);
    (is_user ? setpwent : setgrent)();
    int error = 0;
    while (!error)
        error = add_next(search);
    (is_user ? endpwent : endgrent)();
    pthread_mutex_unlock(&positions);
    return error;
}

static bool read_name(struct service_call *call, char name[LOGIN_NAME_MAX]) {
    if (call->input_size >= LOGIN_NAME_MAX)
        return false;
    *(char *)mempcpy(name, call->input, call->input_size) = '\0';
    service_describe_text(call, name, call->input_size);
    return true;
}

static int64_t find_accounts(struct service_call *call) {
    struct search search = {*(const struct account_arguments *)call->arguments, .call = call};
    service_describe(call, "%" PRIu32 ", %" PRIu32 ", %" PRIu32 ", ", search.wanted.kind,
                     search.wanted.key, search.wanted.number);
    if (!read_name(call, search.name))
        return 0;
    int error = search.wanted.key == BY_LOGIN ? getlogin_r(search.name, sizeof search.name) : 0;
    if (!error)
        error = search.wanted.key == EVERY_ACCOUNT ? add_all(&search) : add_next(&search);
    free(search.room);
    if (error && error != ENOENT)
        return -error;
    call->output_size = search.answer_size <= call->output_capacity ? search.answer_size : 0;
    return (int64_t)search.answer_size;
}

static int64_t list_groups(struct service_call *call) {
    const struct account_arguments *arguments = call->arguments;
    char name[LOGIN_NAME_MAX];
    if (!read_name(call, name))
        return -ENAMETOOLONG;
    int count = NGROUPS_MAX;
    gid_t *groups = malloc(NGROUPS_MAX * sizeof *groups);
    if (!groups)
        return -ENOMEM;
    count = arguments->key == BY_NAME ? getgrouplist(name, arguments->number, groups, &count)
                                      : getgroups(count, groups);
    size_t room = call->output_capacity / sizeof *groups;
    if (count > 0)
        deliver_bytes(call, groups, ((size_t)count < room ? (size_t)count : room) * sizeof *groups);
    free(groups);
    return count < 0 ? -EOVERFLOW : count * (int64_t)sizeof *groups;
}

// A source of accounts may ask a server, and leaks or keeps its locks if it is cancelled.
static int64_t without_cancelling(struct service_call *call,
                                  int64_t (*ask)(struct service_call *)) {
    if (!call->may_block)
        return SERVICE_WOULD_BLOCK;
    int cancelling;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
    int64_t result = ask(call);
    pthread_setcancelstate(cancelling, NULL);
    return result;
}

int64_t serve_find_accounts(struct service_call *call) {
    return without_cancelling(call, find_accounts);
}

int64_t serve_groups(struct service_call *call) {
    return without_cancelling(call, list_groups);
}
