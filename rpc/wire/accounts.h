// The host's users and groups. Both services return the size of the whole answer, which the
// output may have had no room for. A name is input, with no null.
#ifndef RPC_WIRE_ACCOUNTS_H
#define RPC_WIRE_ACCOUNTS_H

#include "rpc/wire/process.h"

enum account_kind { USER_ACCOUNT, GROUP_ACCOUNT };
enum account_key { BY_NUMBER, BY_NAME, BY_LOGIN, EVERY_ACCOUNT };

// The answer of OPCODE_FIND_ACCOUNTS is any number of struct account. That of OPCODE_GROUPS is a
// uint32_t for each group: BY_NAME those of that user, with `number`; else those of the process.
struct account_arguments {
    uint32_t kind; // enum account_kind
    uint32_t key;  // enum account_key
    uint32_t number;
};

// A user's texts are the name, password, full name, folder and shell. A group's are the name, the
// password and the members. They follow the room for their list, each with a null.
struct account {
    uint32_t size; // with all that, and padded to keep the next aligned
    uint32_t number, group, text_count;
    char *texts[]; // text_count + 1 of NULL, for the device to fill
};

#endif
