// The descriptors of a child that is being launched.
#ifndef RPC_SERVICES_LAUNCH_DESCRIPTORS_H
#define RPC_SERVICES_LAUNCH_DESCRIPTORS_H

#include "rpc/services/file_table.h"
#include "rpc/services/launch.h"

struct inheritance;

// `report` is a descriptor of the host's that the child needs until it runs its program. Returns an
// errno. Either way, release `plan` once the child has started.
int plan_descriptors(struct file_table *table, const struct launch *launch, int report,
                     struct inheritance **plan);
void release_descriptors(struct inheritance *plan);

// For the child, which also carries out the actions, and is told where `report` now is. Returns
// false with errno.
bool arrange_descriptors(struct inheritance *plan, const struct launch *launch, int *report);

#endif
