/* Requests that wait: include/lanec/request.h and waiting.h against rpc/server/requests.c and calls.c.
 *
 * There is one port and one slot. Readers wait for bytes that the last warp writes.
 * The news holds one entry, so that some is missed, and tickets share an entry of
 * news_for, so that some wake-ups are spurious. Checked: nobody is left waiting, a finished call is
 * collected once, and one warp at a time polls. A loop that polls is a guard here. */
#define READERS 3
#define BUCKET(ticket) ((ticket) % 2)

mtype = { READ, WRITE, CONTINUE, DONE, WAIT };
#define UNUSED 0
#define WORKING 1
#define FINISHED 2

chan port = [0] of { mtype, byte }; /* a turn; port.pml has its details */
chan reply = [0] of { mtype, byte };
bool port_locked, slot_locked, has_poller; /* device memory */
byte relayed, news_for[2], news_for_all;
byte news_number, news_ticket; /* host memory */
byte stage[READERS], news_count, bytes_in_pipe; /* the server's own */
bool awaits_news[READERS];
byte pollers, collected;

inline lock(flag) { atomic { !flag -> flag = true } }

inline trip(opcode) {
    lock(slot_locked); lock(port_locked);
    port ! opcode, _pid; reply ? answer, since;
#ifdef FAULT_BLOCKED_CALL_KEEPS_PORT
    (answer == DONE || stage[_pid] == FINISHED);
#endif
    port_locked = false;
#ifdef FAULT_BLOCKED_CALL_KEEPS_SLOT
    (answer == DONE || stage[_pid] == FINISHED);
#endif
    slot_locked = false
}

#define HAS_NEWS (news_for[BUCKET(_pid)] > since || news_for_all > since)

inline relay() {
    d_step { number = news_number; ticket = news_ticket };
    if
    :: number == relayed + 1 -> news_for[BUCKET(ticket)] = number
    :: else ->
#ifdef FAULT_MISSED_NEWS_IS_IGNORED
        skip
#else
        news_for_all = number
#endif
    fi;
    d_step { relayed = number; number = 0; ticket = 0 }
}

active [READERS] proctype reader() {
    mtype answer;
    byte since, number, ticket;
    bool polls;
    trip(READ);
    do
    :: answer == DONE -> break
    :: else ->
        do
        :: HAS_NEWS -> break
        :: d_step { !polls && !has_poller -> has_poller = true; polls = true; pollers++ };
            assert(pollers == 1)
        :: polls && news_number > relayed -> relay()
        od;
#ifndef FAULT_POLLER_KEEPS_ITS_ROLE
        atomic { if :: polls -> pollers--; has_poller = false; polls = false :: else fi };
#endif
        trip(CONTINUE)
    od
}

active proctype writer() {
    mtype answer;
    byte since;
    trip(WRITE)
}

active proctype server() {
    mtype opcode;
    byte ticket, told;
    bool is_finished;
end:
    do
    :: port ? opcode, ticket ->
        if
        :: opcode == WRITE -> bytes_in_pipe = READERS; reply ! DONE, 0
        :: else ->
            if
            :: opcode == READ -> assert(stage[ticket] == UNUSED); stage[ticket] = WORKING
            :: else -> assert(stage[ticket] != UNUSED)
            fi;
            d_step { /* under the mutex */
                is_finished = stage[ticket] == FINISHED;
                awaits_news[ticket] = !is_finished;
                told = news_count
            };
#ifdef FAULT_COUNT_IS_READ_OUTSIDE_THE_MUTEX
            told = news_count;
#endif
            if
            :: is_finished -> d_step { stage[ticket] = UNUSED; collected++ }; reply ! DONE, 0
            :: else -> reply ! WAIT, told
            fi
        fi;
        d_step { opcode = 0; ticket = 0; told = 0; is_finished = false }
    od
}

inline finish(ticket) {
    d_step { /* under the mutex */
        stage[ticket] == WORKING && bytes_in_pipe > 0 ->
        bytes_in_pipe--;
        stage[ticket] = FINISHED;
        if
        :: awaits_news[ticket] -> news_count++; news_number = news_count; news_ticket = ticket
        :: else
        fi
    }
}

active proctype workers() {
end:
    do
    :: finish(0)
    :: finish(1)
    :: finish(2)
    od
}

active proctype judge() {
    timeout -> assert(collected == READERS)
}
