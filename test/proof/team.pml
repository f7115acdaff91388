/* Fork and join: libc/workers/team.c and the loop of workers.c.
 *
 * main forks teams of any size, one after another, over a tree in which each warp has two children.
 * Checked: exactly the team's warps do each job, once; the job does not change under them; a join
 * ends after all have finished; and nobody is left waiting. */
#define WARPS 4
#define FORKS 2
#define CHILD(warp, lane) ((warp - 1) * 2 + 2 + lane)

byte call[WARPS + 1], finished[WARPS + 1], done[WARPS + 1];
byte serial, team_warps;

active proctype leader() {
    byte warp;
    do
    :: serial < FORKS ->
        select (warp : 1 .. WARPS);
#ifdef FAULT_CALLS_BEFORE_THE_JOB_IS_WRITTEN
        call[1] = serial + 1;
#endif
        team_warps = warp;
        serial++;
        call[1] = serial;
#ifdef FAULT_JOIN_TAKES_AN_OLD_ANSWER
        finished[1] != 0;
#else
        finished[1] == serial;
#endif
        atomic {
            for (warp : 1 .. WARPS) {
                assert((done[warp] == serial) == (warp <= team_warps))
            }
        }
    :: else -> break
    od
}

active [WARPS] proctype worker() {
    byte warp = _pid, last, lane;
end:
    do
    :: atomic { call[warp] != last -> last = call[warp] };
        for (lane : 0 .. 1) {
            if
            :: CHILD(warp, lane) <= team_warps -> call[CHILD(warp, lane)] = last
            :: else
            fi
        };
        atomic { assert(serial == last && done[warp] != last); done[warp] = last };
#ifndef FAULT_ANSWERS_BEFORE_ITS_CHILDREN
        for (lane : 0 .. 1) {
            if
            :: CHILD(warp, lane) <= team_warps -> finished[CHILD(warp, lane)] == last
            :: else
            fi
        };
#endif
        finished[warp] = last
    od
}
