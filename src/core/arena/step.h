// Beginning a step: deciding which bullets need flying, and flying them until they finish or wait.
#ifndef RICOCHET_STEP_H
#define RICOCHET_STEP_H

#include "state.h"

// The last step must be complete. Needs room in TRIPS, AGENDA and GRID. event_next() does the rest.
INTERNAL void step_begin(Arena *arena, double dt);

#endif
