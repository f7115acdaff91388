// The services on a terminal.
#include "rpc/services/file_handlers.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>

_Static_assert(NCCS == sizeof((struct terminal_modes){0}).characters, "modes travel as they are");
_Static_assert(VMIN == 6 && CBAUD == 0x100f, "with the numbers that most of Linux's ports have");

int64_t serve_isatty(struct service_call *call, struct open_file *file,
                     const struct file_arguments *arguments) {
    (void)call, (void)arguments;
    return isatty(file->fd) ? 0 : -errno;
}

int64_t serve_terminal_size(struct service_call *call, struct open_file *file,
                            const struct file_arguments *arguments) {
    (void)arguments;
    struct winsize found;
    if (ioctl(file->fd, TIOCGWINSZ, &found) < 0)
        return -errno;
    struct terminal_size size = {found.ws_row, found.ws_col, found.ws_xpixel, found.ws_ypixel};
    return deliver_bytes(call, &size, sizeof size);
}

int64_t terminal_patience_nanoseconds(int fd) {
    struct termios modes;
    if (tcgetattr(fd, &modes) < 0 || modes.c_lflag & ICANON || modes.c_cc[VMIN])
        return -1;
    return modes.c_cc[VTIME] * (int64_t)(SECOND / 10);
}

static int64_t tell_modes(struct service_call *call, const struct termios *found) {
    struct terminal_modes modes;
    memset(&modes, 0, sizeof modes);
    modes.input = found->c_iflag, modes.output = found->c_oflag;
    modes.control = found->c_cflag, modes.local = found->c_lflag;
    modes.discipline = found->c_line;
    memcpy(modes.characters, found->c_cc, sizeof modes.characters);
    return deliver_bytes(call, &modes, sizeof modes);
}

static int64_t set_modes(struct service_call *call, int fd, int when, struct termios *modes) {
    struct terminal_modes wanted;
    if (call->input_size != sizeof wanted)
        return -EINVAL;
    memcpy(&wanted, call->input, sizeof wanted);
    modes->c_iflag = wanted.input, modes->c_oflag = wanted.output;
    modes->c_cflag = wanted.control, modes->c_lflag = wanted.local;
    modes->c_line = wanted.discipline;
    memcpy(modes->c_cc, wanted.characters, sizeof wanted.characters);
    return result_of(tcsetattr(fd, when, modes));
}

static int64_t tell_name(struct service_call *call, int fd) {
    char name[PATH_MAX];
    int error = ttyname_r(fd, name, sizeof name);
    return error ? -error : deliver_bytes(call, name, strlen(name) + 1);
}

// A line that has been stopped keeps its output for ever, so no thread may wait for that.
static bool awaits_draining(int fd, const struct file_arguments *arguments) {
    int unsent = 0;
    bool drains = arguments->option == TERMINAL_DRAIN || arguments->option == TERMINAL_BREAK ||
                  (arguments->option == TERMINAL_SET_MODES && arguments->value != TCSANOW);
    return drains && ioctl(fd, TIOCOUTQ, &unsent) == 0 && unsent;
}

int64_t serve_terminal(struct service_call *call, struct open_file *file,
                       const struct file_arguments *arguments) {
    int fd = file->fd, value = (int)arguments->value;
    service_describe(call, ", %" PRIu32 ", %d", arguments->option, value);
    struct termios modes = {0};
    if (tcgetattr(fd, &modes) < 0)
        return -errno;
    if (arguments->option == TERMINAL_GET_MODES)
        return tell_modes(call, &modes);
    if (!call->may_block)
        return SERVICE_WOULD_BLOCK;
    if (awaits_draining(fd, arguments))
        return service_retry_or_interrupt(call);
    switch (arguments->option) {
    case TERMINAL_SET_MODES:
        return set_modes(call, fd, value, &modes);
    case TERMINAL_DRAIN:
        return result_of(tcdrain(fd));
    case TERMINAL_FLOW:
        return result_of(tcflow(fd, value));
    case TERMINAL_DISCARD:
        return result_of(tcflush(fd, value));
    case TERMINAL_BREAK:
        return result_of(tcsendbreak(fd, 0));
    case TERMINAL_SESSION:
        return result_of(tcgetsid(fd));
    case TERMINAL_NAME:
        return tell_name(call, fd);
    default:
        return -EINVAL;
    }
}
