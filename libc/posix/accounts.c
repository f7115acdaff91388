// Users and groups. The host's answers have room for the lists that the structs point to.
// build: compact
#include "rpc/wire/accounts.h"
#include "libc/internal/host_call.h"
#include "libc/internal/lock.h"

#include <grp.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

union entry {
    struct passwd user;
    struct group group;
};

__attribute__((noinline)) static int64_t ask_host(uint16_t opcode, struct account_arguments wanted,
                                                  const char *name, void *answer, size_t room) {
    struct host_buffers buffers = {name, name ? strlen(name) : 0, answer, room};
    return HOST_CALL(opcode, wanted, &buffers);
}

static char *first_text(struct account *account) {
    return (char *)(account->texts + account->text_count + 1);
}

__attribute__((noinline)) static void *unpack(struct account *account, enum account_kind kind,
                                              void *entry) {
    char *next = first_text(account), **texts = account->texts;
    for (uint32_t i = 0; i < account->text_count; i++)
        next += strlen(texts[i] = next) + 1;
    if (kind == USER_ACCOUNT)
        *(struct passwd *)entry = (struct passwd){
            texts[0], texts[1], account->number, account->group, texts[2], texts[3], texts[4]};
    else
        *(struct group *)entry = (struct group){texts[0], texts[1], account->number, texts + 2};
    return entry;
}

// ---- Into the caller's buffer ----

// Returns the entry or NULL, and an errno.
__attribute__((noinline)) static void *find_into(struct account_arguments wanted, const char *name,
                                                 void *entry, char *buffer, size_t size,
                                                 int *error) {
    size_t padding = -(uintptr_t)buffer % _Alignof(struct account),
           room = size > padding ? size - padding : 0;
    void *account = buffer + padding;
    int64_t result = ask_host(OPCODE_FIND_ACCOUNTS, wanted, name, account, room);
    *error = result < 0 ? (int)-result : (size_t)result > room ? ERANGE : 0;
    return result && !*error ? unpack(account, wanted.kind, entry) : NULL;
}

#define FIND_INTO(kind, key, number, name)                                                         \
    int error;                                                                                     \
    *found = find_into((struct account_arguments){kind, key, number}, name, entry, buffer, size,   \
                       &error);                                                                    \
    return error

int getpwnam_r(const char *name, struct passwd *entry, char *buffer, size_t size,
               struct passwd **found) {
    FIND_INTO(USER_ACCOUNT, BY_NAME, 0, name);
}

int getpwuid_r(uid_t user, struct passwd *entry, char *buffer, size_t size, struct passwd **found) {
    FIND_INTO(USER_ACCOUNT, BY_NUMBER, user, NULL);
}

int getgrnam_r(const char *name, struct group *entry, char *buffer, size_t size,
               struct group **found) {
    FIND_INTO(GROUP_ACCOUNT, BY_NAME, 0, name);
}

int getgrgid_r(gid_t group, struct group *entry, char *buffer, size_t size, struct group **found) {
    FIND_INTO(GROUP_ACCOUNT, BY_NUMBER, group, NULL);
}

// ---- Into the heap ----

struct answer {
    struct answer *next;
    union entry entry;
    size_t size;
    char accounts[];
};

// Returns NULL if there is no such account, and then sets errno only for an error.
__attribute__((noinline)) static struct answer *fetch(struct account_arguments wanted,
                                                      const char *name) {
    enum { USUAL_SIZE = 256 };
    for (size_t room = USUAL_SIZE;;) {
        struct answer *answer = malloc(sizeof *answer + room);
        int64_t size = answer ? result_or_errno(ask_host(OPCODE_FIND_ACCOUNTS, wanted, name,
                                                         answer->accounts, room))
                              : -1;
        if (size > 0 && (size_t)size <= room) {
            answer->size = (size_t)size;
            return answer;
        }
        free(answer);
        if (size <= 0)
            return NULL;
        room = (size_t)size;
    }
}

static bool are_alike(struct answer *first, struct answer *second) {
    size_t start = (size_t)(first_text((struct account *)first->accounts) - first->accounts);
    return memcmp(first->accounts, second->accounts, sizeof(struct account)) == 0 &&
           memcmp(first->accounts + start, second->accounts + start, first->size - start) == 0;
}

// One copy of each different answer is kept for good, so any number of threads may ask.
__attribute__((noinline)) static void *find(enum account_kind kind, enum account_key key,
                                            uint32_t number, const char *name) {
    static struct answer *all_kept[GROUP_ACCOUNT + 1];
    static uint32_t lock;
    struct answer *answer = fetch((struct account_arguments){kind, key, number}, name),
                  *kept = NULL;
    if (!answer)
        return NULL;
    WITH_LOCK(&lock) {
        kept = all_kept[kind];
        while (kept && !are_alike(kept, answer))
            kept = kept->next;
        if (!kept) {
            answer->next = all_kept[kind];
            kept = all_kept[kind] = answer;
        }
        unpack((struct account *)kept->accounts, kind, &kept->entry);
    }
    if (kept != answer)
        free(answer);
    return &kept->entry;
}

struct passwd *getpwnam(const char *name) {
    return find(USER_ACCOUNT, BY_NAME, 0, name);
}

struct passwd *getpwuid(uid_t user) {
    return find(USER_ACCOUNT, BY_NUMBER, user, NULL);
}

struct group *getgrnam(const char *name) {
    return find(GROUP_ACCOUNT, BY_NAME, 0, name);
}

struct group *getgrgid(gid_t group) {
    return find(GROUP_ACCOUNT, BY_NUMBER, group, NULL);
}

char *getlogin(void) {
    int saved_errno = errno;
    errno = ENOENT;
    const struct passwd *user = find(USER_ACCOUNT, BY_LOGIN, 0, NULL);
    if (!user)
        return NULL;
    errno = saved_errno;
    return user->pw_name;
}

int getlogin_r(char *name, size_t size) {
    const char *found = getlogin();
    return !found ? errno : strlcpy(name, found, size) < size ? 0 : ERANGE;
}

// ---- All in turn ----

// The last entry stays valid until the list is read again.
static struct listing {
    struct answer *answer;
    size_t position;
    uint32_t lock;
    bool is_open;
} listings[GROUP_ACCOUNT + 1];

__attribute__((noinline)) static void *next_entry(enum account_kind kind) {
    struct listing *listing = &listings[kind];
    void *entry = NULL;
    WITH_LOCK(&listing->lock) {
        if (!listing->is_open) {
            free(listing->answer);
            listing->answer = fetch((struct account_arguments){kind, EVERY_ACCOUNT, 0}, NULL);
            listing->is_open = listing->answer;
            listing->position = 0;
        }
        if (listing->is_open && listing->position < listing->answer->size) {
            struct account *account =
                (struct account *)(listing->answer->accounts + listing->position);
            listing->position += account->size;
            entry = unpack(account, kind, &listing->answer->entry);
        }
    }
    return entry;
}

__attribute__((noinline)) static void close_listing(enum account_kind kind) {
    WITH_LOCK(&listings[kind].lock)
        listings[kind].is_open = false;
}

struct passwd *getpwent(void) {
    return next_entry(USER_ACCOUNT);
}

void setpwent(void) {
    close_listing(USER_ACCOUNT);
}

void endpwent(void) {
    close_listing(USER_ACCOUNT);
}

struct group *getgrent(void) {
    return next_entry(GROUP_ACCOUNT);
}

void setgrent(void) {
    close_listing(GROUP_ACCOUNT);
}

void endgrent(void) {
    close_listing(GROUP_ACCOUNT);
}

// ---- Membership ----

// Returns how many there are, or -1 with errno.
static int list_groups(enum account_key key, const char *name, gid_t group, gid_t *groups,
                       int room) {
    int64_t size = ask_host(OPCODE_GROUPS, (struct account_arguments){GROUP_ACCOUNT, key, group},
                            name, groups, (size_t)room * sizeof *groups);
    return (int)result_or_errno(size < 0 ? size : size / (int64_t)sizeof *groups);
}

int getgroups(int room, gid_t groups[]) {
    int count = room < 0 ? 0 : list_groups(BY_NUMBER, NULL, 0, groups, room);
    return room && count > room ? (int)result_or_errno(-EINVAL) : count;
}

int getgrouplist(const char *user, gid_t group, gid_t *groups, int *count) {
    int room = *count > 0 ? *count : 0, found = list_groups(BY_NAME, user, group, groups, room);
    *count = found < 0 ? 0 : found;
    return found <= room ? found : -1;
}
