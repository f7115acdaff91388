/* The lock bitmap: lanec_claim_bit_ and lanec_unlock_ in include/lanec/port.h.
 *
 * More warps than bits search from any start. Checked: a bit has one holder, and, if every warp
 * gets to run, every warp finishes. */
#define WARPS 4
#define BITS 2

byte bitmap, holders[BITS], finished;

active [WARPS] proctype warp() {
    byte index, seen;
    select (index : 0 .. BITS - 1);
    do
    :: seen = bitmap;
        do /* on to the first bit that was clear */
        :: index < BITS && (seen >> index & 1) -> index++
        :: else -> break
        od;
        if
        :: index < BITS ->
#ifdef FAULT_TRUSTS_THE_LOAD
            bitmap = bitmap | 1 << index;
#else
            d_step { seen = bitmap; bitmap = bitmap | 1 << index };
#endif
            if
            :: !(seen >> index & 1) -> break
            :: else -> index++
            fi
        :: else
        fi;
#ifndef FAULT_SEARCH_DOES_NOT_WRAP
        index = (index >= BITS -> 0 : index)
#endif
    od;
    atomic { seen = 0; holders[index]++; assert(holders[index] == 1) };
    holders[index]--;
    d_step { bitmap = bitmap & ~(1 << index); finished++ }
}

ltl all_finish { <> (finished == WARPS) }
