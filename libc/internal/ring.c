#include "libc/internal/ring.h"

#include "libc/internal/check.h"
#include <lanec/client.h>

typedef uint64_t __attribute__((may_alias)) aliased_word;

static uint64_t *word_at(uint64_t position) {
    return &lanec_client.ring[(position & (lanec_client.ring_size - 1)) / RING_WORD];
}

// The server has zeroed the room before we write to it.
static void wait_for_room(uint64_t end) {
    uint64_t size = lanec_client.ring_size;
    if (end > size)
        lanec_await_count_(&lanec_client.state->ring_drained, &lanec_client.host->ring_drained,
                           end - size);
}

static uint64_t record_end(const struct ring_writer *writer) {
    return writer->record + ring_words(writer->record_size) * RING_WORD;
}

static void open_record(struct ring_writer *writer) {
    writer->record_size =
        writer->unwritten < RING_RECORD_LIMIT ? (uint32_t)writer->unwritten : RING_RECORD_LIMIT;
    writer->unwritten -= writer->record_size;
    writer->record_filled = 0;
    wait_for_room(record_end(writer));
    INVARIANT(writer->record % RING_WORD == 0 && *word_at(writer->record) == 0);
}

static void commit_record(struct ring_writer *writer) {
    uint32_t filled = writer->record_filled;
    INVARIANT(filled == writer->record_size);
    if (filled % RING_WORD)
        *word_at(writer->record + RING_WORD + filled) = writer->word;
    uint64_t header = ring_header(writer->record, writer->stream, filled);
    // Pairs with the server's load of the header: it sees the bytes.
    lanec_store_release64(word_at(writer->record), header, LANEC_SYSTEM);
    writer->record = record_end(writer);
    writer->word = 0;
    writer->record_size = writer->record_filled = 0;
}

// Copies bytes that fit the open record. Only whole words cross the bus.
static void fill_record(struct ring_writer *writer, const unsigned char *bytes, uint32_t size) {
    uint64_t *ring = lanec_client.ring;
    uint64_t mask = lanec_client.ring_size / RING_WORD - 1;
    uint64_t index = (writer->record + RING_WORD + writer->record_filled) / RING_WORD;
    uint32_t shift = writer->record_filled % RING_WORD * 8;
    uint64_t word = writer->word;
    writer->record_filled += size;
#pragma nounroll
    while (size) {
        if (size >= RING_WORD && (uintptr_t)bytes % RING_WORD == 0) {
            uint64_t next = *(const aliased_word *)bytes;
            ring[index++ & mask] = word | next << shift;
            word = next >> 1 >> (63 - shift);
            bytes += RING_WORD;
            size -= RING_WORD;
            continue;
        }
        word |= (uint64_t)*bytes++ << shift;
        size--;
        shift = (shift + 8) % 64;
        if (!shift) {
            ring[index++ & mask] = word;
            word = 0;
        }
    }
    writer->word = word;
}

__attribute__((noinline)) void __lanec_ring_append(struct ring_writer *writer, const void *data,
                                                   size_t size) {
    const unsigned char *bytes = data;
    while (size && (writer->record_size || writer->unwritten)) {
        if (!writer->record_size)
            open_record(writer);
        uint32_t room = writer->record_size - writer->record_filled;
        uint32_t piece = size < room ? (uint32_t)size : room;
        fill_record(writer, bytes, piece);
        bytes += piece;
        size -= piece;
        if (piece == room)
            commit_record(writer);
    }
}

void __lanec_ring_reserve(struct ring_writer *writer, lanec_lanes lanes, enum ring_stream stream,
                          size_t size) {
    uint64_t total, before = lanec_prefix_sum(lanes, ring_words(size), &total);
    uint64_t start = 0;
    if (lanec_is_first_lane(lanes)) {
        start = lanec_fetch_add64(&lanec_client.state->ring_reserved, total * RING_WORD);
        lanec_fetch_max64(lanec_output_end_(&lanec_client), start + total * RING_WORD);
    }
    *writer = (struct ring_writer){
        .lanes = lanes,
        .waiting = lanes,
        .record = lanec_broadcast64(lanes, start) + before * RING_WORD,
        .unwritten = size,
        .stream = stream,
        // In lockstep, a lane that waited for room would hold up the lane that must make it.
        .takes_turns = total * RING_WORD > lanec_client.ring_size,
    };
}

bool __lanec_ring_next_turn(struct ring_writer *writer) {
    // The server waits for every reserved byte, even if another thread shortened a string.
    while (writer->has_turn && (writer->record_size || writer->unwritten))
        __lanec_ring_append(writer, " ", 1);
    lanec_sync_lanes(writer->lanes);
    lanec_lanes turn = writer->takes_turns ? writer->waiting & -writer->waiting : writer->waiting;
    writer->waiting &= ~turn;
    writer->has_turn = turn >> lanec_lane_index() & 1;
    return turn;
}

__attribute__((noinline)) void __lanec_ring_write(lanec_lanes lanes, enum ring_stream stream,
                                                  const void *data, size_t size, bool add_newline) {
    struct ring_writer writer;
    WITH_RING(&writer, lanes, stream, size + add_newline) {
        __lanec_ring_append(&writer, data, size);
        if (add_newline)
            __lanec_ring_append(&writer, "\n", 1);
    }
}
