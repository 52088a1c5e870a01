// Changes that both scripts and events make, and that reach across bullets and targets.
#ifndef RICOCHET_CHANGES_H
#define RICOCHET_CHANGES_H

#include "../state.h"

// The target of a bullet's lock, or NULL. The other arguments may hold the result.
INTERNAL const Quarry *quarry_of(const Arena *arena, uint32_t index, Quarry *quarry,
                                 Motion *scratch);

// Begins a new leg of free flight, at the bullet's own time.
INTERNAL void relaunch(Arena *arena, uint32_t index, double time, const FlightState *state);

// The same, from where the bullet is and as it is going. One at rest stays so.
INTERNAL void restart_leg(Arena *arena, uint32_t index, double time);
INTERNAL void restart_unlocked(Arena *arena, uint32_t index, double time);

// Does not touch the leg.
INTERNAL void drop_lock(Arena *arena, uint32_t index);
INTERNAL void remove_bullet(Arena *arena, uint32_t index);

// Lets the bullets that are locked on a target steer afresh. If `unlock`, they are locked no more.
INTERNAL void notify_locked(Arena *arena, uint32_t slot, bool unlock);

// Call it before a solid changes or goes: whatever rests or slides on it must look again.
INTERNAL void disturb_support(Arena *arena, uint32_t slot);

// Closes the gaps that bullets have left.
INTERNAL void compact_bullets(Arena *arena);

// The same, if one place in `one_in` is a gap.
INLINE void tidy_bullets(Arena *arena, uint32_t one_in) {
  uint32_t gaps = arena->bullets.used - arena->bullets.live;
  if (UNLIKELY(gaps >= arena->bullets.used / one_in) && gaps > 0) compact_bullets(arena);
}

// Makes the targets' lists of locked bullets anew.
INTERNAL void link_locks(Arena *arena);

// As the target's options are, but for its id and times.
INTERNAL uint32_t insert_target(Arena *arena, Id id, const TargetOptions *options, Motion motion);
INTERNAL void remove_target(Arena *arena, uint32_t slot);

#endif
