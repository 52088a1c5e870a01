// The scan for legs that end within a step, which is all that most bullets cost.
#ifndef RICOCHET_DUE_H
#define RICOCHET_DUE_H

#include "../build.h"

// Lists each index from `begin` to before `end` whose due time is at most `time`. Returns how many.
INTERNAL uint32_t list_due(const double *due, uint32_t begin, uint32_t end, double time,
                           uint32_t *list);

#endif
