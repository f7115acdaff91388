#ifndef _DIRENT_H
#define _DIRENT_H

#include <features.h>
#include <sys/types.h>

__BEGIN_DECLS

typedef struct __lanec_directory DIR;

struct dirent {
    ino_t d_ino;
    unsigned char d_type;
    char d_name[256];
};

#define DT_UNKNOWN 0
#define DT_FIFO 1
#define DT_CHR 2
#define DT_DIR 4
#define DT_BLK 6
#define DT_REG 8
#define DT_LNK 10
#define DT_SOCK 12

DIR *opendir(const char *);
struct dirent *readdir(DIR *);
void rewinddir(DIR *);
int dirfd(DIR *);
int closedir(DIR *);
DIR *fdopendir(int);

int scandir(const char *, struct dirent ***, int (*)(const struct dirent *),
            int (*)(const struct dirent **, const struct dirent **));
int alphasort(const struct dirent **, const struct dirent **);
#ifdef _GNU_SOURCE
int versionsort(const struct dirent **, const struct dirent **);
#endif

__END_DECLS

#endif
