// The early returns of a driver's calls, whose status is zero for success.
#ifndef LOADER_SIM_CORE_RETURNS_H
#define LOADER_SIM_CORE_RETURNS_H

#define RETURN_IF_ERROR(call)                                                                      \
    do {                                                                                           \
        __auto_type status_ = (call);                                                              \
        if (status_)                                                                               \
            return status_;                                                                        \
    } while (0)

#define RETURN_UNLESS(condition, status)                                                           \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return status;                                                                         \
    } while (0)

#endif
