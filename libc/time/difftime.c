#include <time.h>

// The difference may not fit a time_t, and must be rounded only once.
double difftime(time_t later, time_t earlier) {
    unsigned long distance = (unsigned long)later - (unsigned long)earlier;
    return later >= earlier ? (double)distance : -(double)-distance;
}
