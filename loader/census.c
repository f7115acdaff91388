// The ranks show their presence on a file that every host has, so nothing is left behind. A place
// is made of the launch, the rank and the card.
#include "loader/census.h"

#include "loader/hash.h"
#include "loader/presence.h"

#include <fcntl.h>
#include <unistd.h>

enum { LAUNCH_BITS = 22, RANK_BITS = 12, CARD_BITS = 28 };
// Adjacent locks would merge.
enum { NO_CARD_YET = 0, FIRST_CARD = 2 };

static int file = -1;
static double start;

static off_t place_of(const struct rank *rank, uint32_t local_number) {
    uint64_t launch = rank->launch % (1u << LAUNCH_BITS);
    return (off_t)((launch << RANK_BITS | local_number % (1u << RANK_BITS)) << CARD_BITS);
}

static off_t card_of(uint64_t identity) {
    uint64_t hash = hash_bytes(EMPTY_HASH, &identity, sizeof identity);
    return FIRST_CARD + (off_t)(hash % (1u << (CARD_BITS - 1)));
}

void join_census(const struct rank *rank) {
    if (rank->local_size < 2)
        return;
    start = steady_seconds();
    file = open("/dev/null", O_RDONLY | O_CLOEXEC);
    show_presence(file, place_of(rank, rank->local_number) + NO_CARD_YET);
}

void leave_census(void) {
    close(file);
    file = -1;
}

void announce_card(const struct rank *rank, uint64_t identity) {
    if (file >= 0)
        show_presence(file, place_of(rank, rank->local_number) + card_of(identity));
}

static off_t await_card(off_t place) {
    for (;; pause_between_looks()) {
        off_t card = find_presence(file, place + FIRST_CARD, (1 << CARD_BITS) - FIRST_CARD);
        if (card != NOBODY)
            return card - place;
        bool has_started = is_present(file, place + NO_CARD_YET);
        if (steady_seconds() - start > (has_started ? SECONDS_TO_PREPARE : SECONDS_TO_COME))
            return NOBODY;
    }
}

struct census take_census(const struct rank *rank, uint64_t identity) {
    struct census census = {.on_card = 1};
    for (uint32_t other = 0; file >= 0 && other < rank->local_size; other++) {
        if (other == rank->local_number)
            continue;
        off_t card = await_card(place_of(rank, other));
        census.on_card += card == card_of(identity);
        census.absent += card == NOBODY;
    }
    return census;
}
