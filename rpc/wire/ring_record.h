// The output ring's format, declared once for both sides.
//
// A position counts bytes since the start and never wraps. A record is a header word and then its
// bytes, padded to a word. The writer stores the header last; the server zeroes what it has read,
// so a header of zero means "not yet". A single byte may instead stand in the header itself, in the
// place of the size. Such a record is one store, and needs no fence.
#ifndef RPC_WIRE_RING_RECORD_H
#define RPC_WIRE_RING_RECORD_H

#include <stdbool.h>
#include <stdint.h>

// The values are the streams' descriptors.
enum ring_stream { RING_STDOUT = 1, RING_STDERR = 2 };

// A longer write is several records in one reservation, so that it can pass through any ring.
// A record of no bytes only keeps a place, for a write that goes another way.
enum { RING_WORD = 8, RING_RECORD_LIMIT = 16384, RING_LEAST_SIZE = 65536 };

// A header names its own position, so that after a fault it can be found behind a gap.
static inline uint64_t ring_header(uint64_t position, enum ring_stream stream, uint32_t size) {
    return ~position << 24 | (uint64_t)stream << 16 | size;
}

enum { RING_HOLDS_BYTE = 0x8000 };

static inline uint64_t ring_byte_header(uint64_t position, enum ring_stream stream, uint8_t byte) {
    return ring_header(position, stream, RING_HOLDS_BYTE | byte);
}

static inline bool ring_header_holds_byte(uint64_t header) {
    return (header & 0xff00) == RING_HOLDS_BYTE;
}

// Of the bytes that follow the header.
static inline uint32_t ring_header_size(uint64_t header) {
    return ring_header_holds_byte(header) ? 0 : header & 0xffff;
}

static inline enum ring_stream ring_header_stream(uint64_t header) {
    return (header >> 16 & 0xff) == RING_STDERR ? RING_STDERR : RING_STDOUT;
}

// The words that a write of `size` bytes takes, headers included.
static inline uint64_t ring_words(uint64_t size) {
    return (size + RING_WORD - 1) / RING_WORD + (size + RING_RECORD_LIMIT - 1) / RING_RECORD_LIMIT;
}

#endif
