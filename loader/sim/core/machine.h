// The core's own records. One lock guards them all; the simulator thread holds it while it runs.
#ifndef SIM_CORE_MACHINE_H
#define SIM_CORE_MACHINE_H

#include "loader/sim/core/access.h"
#include "loader/sim/core/bus.h"
#include "loader/sim/core/copies.h"
#include "loader/sim/core/counters.h"
#include "loader/sim/core/device.h"
#include "loader/sim/core/visibility.h"
#include "loader/sim/core/wait.h"

#include <setjmp.h>
#include <stdatomic.h>

#define MILLISECOND UINT64_C(1000000)

typedef struct SimWork {
    struct SimWork *next;
    void (*function)(void *); // of a call
    bool (*is_over)(void *);  // of a hold
    bool polls;
    void *argument;
    SimLaunch launch;
    uint64_t blocks, blocks_started, blocks_finished;
    uint64_t started_ns;
} SimWork;

struct SimStream {
    SimDevice *device;
    SimStream *next;
    SimWork *first, *last;
    atomic_uint unfinished;
    atomic_bool awaited;
    bool destroyed;
};

typedef struct {
    uint32_t arrived, expected, votes, voters;
} SimBarrier;

typedef struct SimBlockState {
    SimBlock block;
    SimWork *work;
    uint64_t serial;
    uint32_t warp_count, live_warps;
    SimBarrier barriers[SIM_BARRIERS];
    SimBlockView view;
    SimWarp *warps[]; // NULL once exited
} SimBlockState;

typedef struct SimWarpState {
    uint64_t serial;
    bool started;
    bool at_barrier;
    unsigned barrier;
    SimWait wait;
    SimWarpView view;
    SimBusView bus;
    struct sim_moment observed, observed_lately; // the second since an acquire access began
} SimWarpState;

struct SimDevice {
    SimDeviceModel model;
    SimDevice *next;
    uint64_t used_bytes, rival_bytes;
    _Atomic SimFault fault;
    uint64_t fault_address;

    SimStream *streams;
    SimWarp **warps; // resident; an exited one is NULL until the round ends
    size_t warp_count, warp_capacity;
    uint32_t resident_blocks, resident_threads;
    uint64_t next_block_serial, next_warp_serial;

    uint64_t round;
    uint64_t progress;      // grows whenever a warp does something that another could wait for
    uint64_t stalled_since; // zero unless nothing can run and nothing waits on the host
    bool has_parked_warps, waits_on_host;
    uint64_t random;

    SimPageCache pages;
    SimHistory history;
    SimBus bus;
    struct sim_copies copies;
    bool has_polling_work;
};

extern SimDevice *sim_devices;

// machine.c. The lock is recursive, so that stream calls may use device.h.
void sim_lock(void);
void sim_unlock(void);
void sim_wake_machine(void);
void sim_announce_finished_work(void);
void sim_await_finished_work(uint64_t longest_ns);
uint64_t sim_monotonic_ns(void);

// stream.c: runs calls, retires finished launches and starts the blocks that fit. Returns whether
// any work ended.
bool sim_advance_streams(SimDevice *device);
bool sim_device_has_work(const SimDevice *device);
bool sim_device_has_launches(const SimDevice *device);

// block.c
bool sim_block_fits(const SimDevice *device, const SimLaunch *launch);
void sim_block_start(SimDevice *device, SimWork *work);
void sim_warp_retire(SimWarp *warp);
void sim_retire_all_warps(SimDevice *device);

// scheduler.c: gives each warp that can run one turn. Returns how long the device can now be left
// alone, or SIM_FOR_EVER.
#define SIM_FOR_EVER UINT64_MAX
uint64_t sim_run_round(SimDevice *device);

// fault.c
extern jmp_buf sim_fault_exit;
void sim_report_deadlock(SimDevice *device);

#endif
