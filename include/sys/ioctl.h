#ifndef _SYS_IOCTL_H
#define _SYS_IOCTL_H

#include <features.h>

__BEGIN_DECLS

#define TIOCGWINSZ 0x5413

struct winsize {
    unsigned short ws_row, ws_col, ws_xpixel, ws_ypixel;
};

int ioctl(int, unsigned long, ...);

__END_DECLS

#endif
