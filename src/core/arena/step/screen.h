// Tests the bullets against targets that their plans do not know of: those that have just changed,
// and those that glide.
#ifndef RICOCHET_SCREEN_H
#define RICOCHET_SCREEN_H

#include "../state.h"

// Tells the bullets of the changed targets, at the start of a segment or in the middle of one.
INTERNAL void screen_changes(Arena *arena, bool segment_is_new);

// Tests every bullet against the watched targets, for the whole of a new segment.
INTERNAL void screen_watched(Arena *arena);

// Brings every plan up to the index's horizon.
INTERNAL void screen_to_horizon(Arena *arena);

#endif
