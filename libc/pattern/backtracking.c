// For back-references. Tries each way through the program in turn, which can take exponential time,
// and so gives up after a fixed amount of work.
#include "libc/pattern/program.h"
#include <stdlib.h>
#include <string.h>

// A step and a place to try; or, if the step is negative, the slot ~step and a value to put back.
struct choice {
    int32_t step, value;
};

struct matcher {
    struct subject *subject;
    int32_t *slots; // and after them, for each STEP_REPEAT, where it last jumped
    struct choice *choices;
    size_t count, capacity;
    int64_t work_left; // negative once a limit is passed
};

__attribute__((noinline)) static void remember(struct matcher *matcher, int32_t step,
                                               int32_t value) {
    if (matcher->count == matcher->capacity) {
        size_t size = (2 * matcher->capacity + 32) * sizeof(struct choice);
        struct choice *larger =
            size <= MOST_MATCHING_BYTES ? realloc(matcher->choices, size) : NULL;
        if (!larger) {
            matcher->work_left = -1;
            return;
        }
        matcher->choices = larger;
        matcher->capacity = size / sizeof *larger;
    }
    matcher->choices[matcher->count++] = (struct choice){step, value};
}

static void set_slot(struct matcher *matcher, int32_t slot, int32_t place) {
    remember(matcher, ~slot, matcher->slots[slot]);
    matcher->slots[slot] = place;
}

static bool take_group(struct matcher *matcher, int32_t group, int32_t *place) {
    const struct subject *subject = matcher->subject;
    int32_t from = matcher->slots[2 * group], end = matcher->slots[2 * group + 1];
    bool folds = subject->program->flags & REG_ICASE, is_same = end >= 0;
    for (; is_same && from < end; matcher->work_left--) {
        int wanted = __lanec_take_from(subject, &from), found = __lanec_take_from(subject, place);
        is_same = folds ? ascii_lower(wanted) == ascii_lower(found) : wanted == found;
    }
    return is_same;
}

// Returns how far to move in the program, or 0 if this way ends.
static int32_t take_step(struct matcher *matcher, int32_t at, int32_t *place) {
    struct subject *subject = matcher->subject;
    struct step step = subject->program->steps[at];
    switch (step.kind) {
    case STEP_ACCEPT:
        __lanec_offer_match(subject, matcher->slots);
        if (subject->wants_any || __lanec_take_from(subject, place) == END_OF_TEXT)
            matcher->count = 0;
        return 0;
    case STEP_REFERENCE:
        return take_group(matcher, step.value, place);
    case STEP_SAVE:
        set_slot(matcher, step.value, *place);
        return 1;
    case STEP_ASSERT:
        return __lanec_assertion_holds(subject, (enum assertion)step.value, *place);
    case STEP_JUMP:
        return step.value;
    case STEP_SKIP:
        remember(matcher, at + step.value, *place);
        return 1;
    case STEP_REPEAT:
        if (!step.value || matcher->slots[subject->slot_count + at] == *place)
            return 1;
        remember(matcher, at + 1, *place);
        set_slot(matcher, subject->slot_count + at, *place);
        return step.value;
    default:
        return __lanec_step_takes(subject->program, step, __lanec_take_from(subject, place));
    }
}

static void try_from(struct matcher *matcher, int32_t start) {
    remember(matcher, 0, start);
    while (matcher->count && matcher->work_left >= 0) {
        struct choice choice = matcher->choices[--matcher->count];
        if (choice.step < 0)
            matcher->slots[~choice.step] = choice.value;
        else
            for (int32_t move = 1; move && --matcher->work_left >= 0; choice.step += move)
                move = take_step(matcher, choice.step, &choice.value);
    }
}

int __lanec_match_by_backtracking(struct subject *subject) {
    // So that a long text is no reason to fail.
    enum { WORK_FOR_EACH_START = 256 };
    size_t size = (size_t)(subject->slot_count + subject->program->step_count) * sizeof(int32_t);
    struct matcher matcher = {subject, malloc(size), .work_left = MOST_BACKTRACKING};
    if (!matcher.slots)
        return REG_ESPACE;
    memset(matcher.slots, -1, size);
    int32_t start = subject->start;
    do {
        matcher.work_left += WORK_FOR_EACH_START;
        try_from(&matcher, start);
    } while (subject->best[0] < 0 && matcher.work_left >= 0 &&
             __lanec_take_from(subject, &start) != END_OF_TEXT);
    free(matcher.choices);
    free(matcher.slots);
    return matcher.work_left < 0 ? REG_ESPACE : 0;
}
