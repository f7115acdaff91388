// The host knows which instance a request is from, and serves it with that one's files.
#include "libc/ensemble/instance.h"
#include "libc/internal/host_call.h"
#include "libc/internal/process.h"
#include "libc/posix/file_calls.h"

CALLS_THE_ORIGINALS;

__attribute__((noinline)) bool __lanec_before_instance_call(uint16_t *opcode) {
    lanec_lanes lanes = lanec_active_lanes();
    instance.has_used_files |= *opcode - *opcode % OPCODES_PER_AREA == FILE_OPCODES;
    // No signal comes from outside, and output that has not been redirected cannot fail.
    bool is_needed = *opcode != OPCODE_IGNORED_SIGNALS && *opcode != OPCODE_SIGNAL_ACTIONS &&
                     (*opcode != OPCODE_FLUSH_OUTPUT || instance.has_used_files);
    if (is_needed)
        __lanec_send_output();
    lanec_sync_lanes(lanes); // so that they still share the trip
    if (*opcode == OPCODE_ALARM)
        *opcode = OPCODE_INSTANCE_ALARM;
    return is_needed;
}

__attribute__((noinline)) void __lanec_after_instance_call(uint16_t opcode, int64_t result) {
    const struct signal_actions *told = &process.signals.told;
    if (result == MUST_MAKE_WAY)
        __lanec_make_way();
    uint32_t handled = told->ignored | told->caught | told->watched;
    if (result == -EPIPE && (opcode == OPCODE_WRITE || opcode == OPCODE_FLUSH_OUTPUT) &&
        !(handled >> SIGPIPE & 1))
        __lanec_kill_instance(SIGPIPE, NULL);
    if (__lanec_lowered_limit && result == -EFBIG && !(handled >> SIGXFSZ & 1))
        __lanec_kill_instance(SIGXFSZ, NULL);
}

__attribute__((noinline)) STAND_IN(int64_t, __lanec_host_call, uint16_t opcode,
                                   const uint64_t arguments[LANEC_ARGUMENT_WORDS],
                                   const struct host_buffers *buffers) {
    if (instance.has_job && !__lanec_before_instance_call(&opcode))
        return 0;
    int64_t result = __lanec_host_call(opcode, arguments, buffers);
    if (instance.has_job)
        __lanec_after_instance_call(opcode, result);
    return result;
}

STAND_IN(bool, __lanec_ring_bypass, enum ring_stream stream, const void *data, size_t size) {
    return !instance.has_job && __lanec_ring_bypass(stream, data, size);
}
