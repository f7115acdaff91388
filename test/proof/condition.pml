/* The condition variable: libc/threads/condition.c. Each change of the tickets is one exchange.
 *
 * Two waiters each need an item, and a third needs none and times out. The producer makes two
 * items, with a signal for each, and destroys the variable once all waiters have been woken.
 * Checked: no waiter is left behind, and none looks at the variable after that. */
byte drawn, served, waiters, items, leaving;
bool locked, destroyed;

inline lock() { atomic { !locked -> locked = true } }

inline signal() { d_step { served = (served != drawn -> served + 1 : served) } }

inline wait(may_time_out) {
    waiters++;
#ifdef FAULT_DRAWS_AFTER_UNLOCKING
    locked = false;
    d_step { ticket = drawn; drawn++ };
#else
    d_step { ticket = drawn; drawn++ };
    locked = false;
#endif
    if
    :: atomic { served > ticket -> assert(!destroyed); timed_out = false }
    :: may_time_out ->
        atomic {
            assert(!destroyed);
            timed_out = served <= ticket;
            if
#ifndef FAULT_LEAVES_ITS_TICKET
            :: timed_out && drawn == ticket + 1 -> drawn = ticket
#ifdef FAULT_ALWAYS_HANDS_BACK
            :: timed_out && drawn != ticket + 1 -> drawn--
#else
            :: timed_out && drawn != ticket + 1 -> served = ticket + 1
#endif
#endif
            :: else
            fi
        }
    fi;
    waiters--;
    lock()
}

active [2] proctype consumer() {
    byte ticket;
    bool timed_out;
    lock();
    do
    :: items -> break
    :: else -> wait(false)
    od;
    items--;
    leaving++;
    locked = false
}

/* A wait that ends well has taken a signal, which it must pass on. */
active proctype bystander() {
    byte ticket;
    bool timed_out;
    lock();
    wait(true);
    if
    :: !timed_out -> signal()
    :: else
    fi;
    leaving++;
    locked = false
}

active proctype producer() {
    byte item;
    for (item : 1 .. 2) {
        lock();
        items++;
        locked = false;
        signal()
    };
    /* The last consumer may have been woken, and not have noticed yet. */
    atomic { leaving == 3 || (leaving == 2 && items && served == drawn && waiters) };
#ifndef FAULT_DESTROYS_AT_ONCE
    !waiters;
#endif
    destroyed = true
}
