// Adds the ticket call to the stock loader.
#include "desk.h"

lanec_status lanec_plugin_register(lanec_server *server) {
    static struct ticket desk = {.desk = 7};
    return open_desk(server, &desk);
}
