// Closes a port that is not open.
#include "rpc/server/server.h"

int main(void) {
    static struct lanec_server_port port;
    lanec_server_close(&port, LANEC_OK);
}
