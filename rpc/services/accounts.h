// The services of rpc/wire/accounts.h, which are in the process area.
#ifndef RPC_SERVICES_ACCOUNTS_H
#define RPC_SERVICES_ACCOUNTS_H

#include "rpc/server/service.h"

int64_t serve_find_accounts(struct service_call *call);
int64_t serve_groups(struct service_call *call);

#endif
