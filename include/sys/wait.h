/* There are no child processes to wait for: this is for decoding what system returns. */
#ifndef _SYS_WAIT_H
#define _SYS_WAIT_H

#define WEXITSTATUS(status) (((status) >> 8) & 0xff)
#define WTERMSIG(status) ((status) & 0x7f)
#define WIFEXITED(status) (WTERMSIG(status) == 0)
#define WIFSIGNALED(status) (WTERMSIG(status) != 0)

#endif
