// Every area of host services.
#include "rpc/server/service.h"

extern const struct service_area process_area;
extern const struct service_area heap_area;
extern const struct service_area file_area;
extern const struct service_area clock_area;
extern const struct service_area shell_area;
extern const struct service_area signal_area;
extern const struct service_area mapping_area;
extern const struct service_area ensemble_area;
extern const struct service_area mpi_area;

const struct service_area *const service_areas[] = {
    &process_area, &heap_area,    &file_area,     &clock_area, &shell_area,
    &signal_area,  &mapping_area, &ensemble_area, &mpi_area,
};

const size_t service_area_count = sizeof service_areas / sizeof *service_areas;
