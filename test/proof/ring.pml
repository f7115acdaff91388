/* The output ring: libc/internal/ring.c against rpc/server/ring_drain.c.
 *
 * Each writer makes two writes of any size, up to more than the ring holds. A word names its
 * writer, write and offset. Checked: every word arrives once, writes stay whole and in each
 * writer's order, nothing unread is overwritten, and nobody is left waiting. */
#define WRITERS 2
#define WRITES 2
#define RING 4
#define RECORD_LIMIT 2
#define LONGEST 3

#define HEADER 128
#define WORD(writer, write, left) (1 + (writer) * 16 + (write) * 4 + (left))

byte ring[RING];
byte drained;                /* host memory */
byte reserved, drained_copy; /* device memory */
bool has_poller;
byte arrived[WRITERS];

inline put(position, value) {
    d_step { assert(ring[(position) % RING] == 0); ring[(position) % RING] = value }
}

active [WRITERS] proctype writer() {
    byte write, left, record, size, i, seen;
    bool polls;
    for (write : 0 .. WRITES - 1) {
        select (left : 1 .. LONGEST);
        d_step {
            record = reserved;
            reserved = reserved + left + (left + RECORD_LIMIT - 1) / RECORD_LIMIT
        };
        do
        :: left == 0 -> break
        :: else ->
            size = (left < RECORD_LIMIT -> left : RECORD_LIMIT);
#ifndef FAULT_DOES_NOT_WAIT_FOR_ROOM
            do
            :: record + 1 + size <= drained_copy + RING -> break
            :: d_step {
                    record + 1 + size > drained_copy + RING && !has_poller ->
                    has_poller = true; polls = true
                }
            :: atomic { polls && drained > drained_copy -> seen = drained };
                d_step { drained_copy = seen; seen = 0 }
            od;
#ifndef FAULT_POLLER_KEEPS_ITS_ROLE
            atomic { has_poller = has_poller && !polls; polls = false };
#else
            polls = false;
#endif
#endif
#ifdef FAULT_HEADER_FIRST
            put(record, HEADER + size);
#endif
            for (i : 1 .. size) { left--; put(record + i, WORD(_pid, write, left)) };
#ifndef FAULT_HEADER_FIRST
            put(record, HEADER + size);
#endif
            record = record + 1 + size
        od
    }
}

active proctype server() {
    byte position, size, word, expected, from;
end:
    do
    :: ring[position % RING] != 0 ->
        d_step {
            assert(ring[position % RING] > HEADER);
            size = ring[position % RING] - HEADER;
            ring[position % RING] = 0;
            position++
        };
        do
        :: size == 0 -> break
        :: else -> d_step {
                word = ring[position % RING];
                ring[position % RING] = 0;
                position++;
                size--;
                assert(word != 0 && word < HEADER && (expected == 0 || word == expected));
                from = (word - 1) / 16;
                assert((word - 1) % 16 / 4 == arrived[from]);
                if
                :: (word - 1) % 4 == 0 -> arrived[from]++; expected = 0
                :: else -> expected = word - 1
                fi;
                word = 0
            }
        od;
        drained = position
    od
}

active proctype judge() {
    timeout -> assert(arrived[0] == WRITES && arrived[1] == WRITES && drained == reserved)
}
