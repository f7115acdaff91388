#ifndef _GRP_H
#define _GRP_H

#include <features.h>
#include <sys/types.h>

__BEGIN_DECLS

struct group {
    char *gr_name, *gr_passwd;
    gid_t gr_gid;
    char **gr_mem;
};

struct group *getgrnam(const char *);
struct group *getgrgid(gid_t);
int getgrnam_r(const char *, struct group *, char *, size_t, struct group **);
int getgrgid_r(gid_t, struct group *, char *, size_t, struct group **);
int getgrouplist(const char *, gid_t, gid_t *, int *);

struct group *getgrent(void);
void setgrent(void);
void endgrent(void);

__END_DECLS

#endif
