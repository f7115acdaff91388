// Running one kernel dispatch packet.
#ifndef LOADER_SIM_HSA_LAUNCH_H
#define LOADER_SIM_HSA_LAUNCH_H

#include "loader/sim/hsa/agent.h"

// Returns when the kernel has ended or the device has faulted. A packet that hardware would refuse
// is reported, and gives the queue's error.
hsa_status_t run_kernel(const struct agent *agent, struct sim_stream *stream,
                        const hsa_queue_t *queue, const hsa_kernel_dispatch_packet_t *packet,
                        uint64_t packet_index);

#endif
