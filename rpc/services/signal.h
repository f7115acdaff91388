// What the areas of signals and of commands know of each other.
#ifndef RPC_SERVICES_SIGNAL_H
#define RPC_SERVICES_SIGNAL_H

#include "rpc/server/service.h"
#include "rpc/wire/signal.h"

// Keeps the signal for the device, if that wants it. A signal handler may call this.
enum lanec_signal_action offer_signal(lanec_server *server, int number,
                                      struct signal_origin origin);
bool wants_signal(lanec_server *server, int number);
uint32_t ignored_signals(lanec_server *server);

// As that, but the default action, which is to end the run, is carried out.
void impose_signal(lanec_server *server, int number);
// After a file has reached its limit. A thread that is told of its own write's error raises SIGXFSZ
// itself, if that is caught.
void note_oversized_file(lanec_server *server, bool tells_writer);

// Sends a SIGCHLD for each child that has newly ended. Returns whether one that is watched still
// runs.
bool announce_ended_children(lanec_server *server);
// Whether a call of system is waiting. A signal handler may call this.
bool awaits_command(lanec_server *server);

// With a time of 0, it is off.
struct alarm_clock {
    uint64_t time, interval;
};

// Returns whether it is due, and then sets it again or turns it off.
bool take_due_alarm(struct alarm_clock *clock, uint64_t now);
int64_t serve_alarm(struct service_call *call, struct alarm_clock *clock);

#endif
