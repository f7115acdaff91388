#include "libc/string/messages.h"
#include <string.h>

// By number, worded as on GNU/Linux.
static const char messages[] = "\0"
                               "Hangup\0"
                               "Interrupt\0"
                               "Quit\0"
                               "Illegal instruction\0"
                               "Trace/breakpoint trap\0"
                               "Aborted\0"
                               "Bus error\0"
                               "Floating point exception\0"
                               "Killed\0"
                               "User defined signal 1\0"
                               "Segmentation fault\0"
                               "User defined signal 2\0"
                               "Broken pipe\0"
                               "Alarm clock\0"
                               "Terminated\0"
                               "Stack fault\0"
                               "Child exited\0"
                               "Continued\0"
                               "Stopped (signal)\0"
                               "Stopped\0"
                               "Stopped (tty input)\0"
                               "Stopped (tty output)\0"
                               "Urgent I/O condition\0"
                               "CPU time limit exceeded\0"
                               "File size limit exceeded\0"
                               "Virtual timer expired\0"
                               "Profiling timer expired\0"
                               "Window changed\0"
                               "I/O possible\0"
                               "Power failure\0"
                               "Bad system call";

char *strsignal(int number) {
    static _Thread_local char unknown[NUMBERED_MESSAGE_SIZE];
    const char *message = __lanec_listed_message(messages, sizeof messages, number);
    return message ? (char *)message : __lanec_numbered_message(unknown, "Unknown signal ", number);
}
