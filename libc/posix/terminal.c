// build: compact
#include "libc/posix/file_calls.h"

#include <limits.h>
#include <termios.h>
#include <unistd.h>

_Static_assert(sizeof(struct termios) == sizeof(struct terminal_modes), "modes travel as they are");

__attribute__((noinline)) static int ask_terminal(int descriptor, enum terminal_request request,
                                                  int value, const struct host_buffers *buffers) {
    struct file_arguments arguments = {descriptor, request, value};
    return int_or_errno(INTERRUPTIBLE_CALL(OPCODE_TERMINAL, arguments, buffers));
}

int tcgetattr(int descriptor, struct termios *modes) {
    struct host_buffers buffers = {.output = modes, .output_capacity = sizeof *modes};
    return ask_terminal(descriptor, TERMINAL_GET_MODES, 0, &buffers);
}

int tcsetattr(int descriptor, int when, const struct termios *modes) {
    struct host_buffers buffers = {.input = modes, .input_size = sizeof *modes};
    return ask_terminal(descriptor, TERMINAL_SET_MODES, when, &buffers);
}

int tcdrain(int descriptor) {
    return ask_terminal(descriptor, TERMINAL_DRAIN, 0, NULL);
}

int tcflow(int descriptor, int action) {
    return ask_terminal(descriptor, TERMINAL_FLOW, action, NULL);
}

int tcflush(int descriptor, int queue) {
    return ask_terminal(descriptor, TERMINAL_DISCARD, queue, NULL);
}

// POSIX leaves open what a duration means. Every break has the usual length.
int tcsendbreak(int descriptor, int duration) {
    (void)duration;
    return ask_terminal(descriptor, TERMINAL_BREAK, 0, NULL);
}

pid_t tcgetsid(int descriptor) {
    return ask_terminal(descriptor, TERMINAL_SESSION, 0, NULL);
}

int ttyname_r(int descriptor, char *name, size_t size) {
    struct host_buffers buffers = {.output = name, .output_capacity = size};
    return ask_terminal(descriptor, TERMINAL_NAME, 0, &buffers) < 0 ? errno : 0;
}

char *ttyname(int descriptor) {
    static _Thread_local char name[TTY_NAME_MAX];
    return ttyname_r(descriptor, name, sizeof name) ? NULL : name;
}

// As on Linux, a line has one speed for both directions.
speed_t cfgetospeed(const struct termios *modes) {
    return modes->c_cflag & CBAUD;
}

speed_t cfgetispeed(const struct termios *modes) {
    return cfgetospeed(modes);
}

int cfsetospeed(struct termios *modes, speed_t speed) {
    if (speed & ~(speed_t)CBAUD)
        return int_or_errno(-EINVAL);
    modes->c_cflag = (modes->c_cflag & ~(tcflag_t)CBAUD) | speed;
    return 0;
}

int cfsetispeed(struct termios *modes, speed_t speed) {
    return speed ? cfsetospeed(modes, speed) : 0;
}

int cfsetspeed(struct termios *modes, speed_t speed) {
    return cfsetospeed(modes, speed);
}

void cfmakeraw(struct termios *modes) {
    modes->c_iflag &= ~(tcflag_t)(BRKINT | ICRNL | IGNBRK | IGNCR | INLCR | ISTRIP | IXON | PARMRK);
    modes->c_oflag &= ~(tcflag_t)OPOST;
    modes->c_cflag = (modes->c_cflag & ~(tcflag_t)PARENB) | CS8;
    modes->c_lflag &= ~(tcflag_t)(ECHO | ECHONL | ICANON | IEXTEN | ISIG);
    modes->c_cc[VMIN] = 1;
    modes->c_cc[VTIME] = 0;
}
