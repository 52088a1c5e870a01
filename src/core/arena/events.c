#include "events.h"

#include "queue.h"
#include "storage.h"
#include "trip.h"

void event_conclude(Arena *arena, int64_t serial, bool refused) {
  if (arena->event_state == NO_EVENT || serial != arena->event_serial) return;
  arena->event_state = NO_EVENT;
  Trip *trip = &arena->trips[arena->event_trip];
  if (arena->event.type == EVENT_HIT && !refused && trip->bullet != NONE)
    trip_accept_hit(arena, trip);
  trip_resume(arena, arena->event_trip, false);
}

// Between a memory error and the next Step, a script may remove the bullet or the target.
static bool is_deliverable(const Arena *arena) {
  if (arena->event_state != EVENT_READY) return false;
  if (arena->event.type == EVENT_END) return true;
  if (arena->trips[arena->event_trip].bullet == NONE) return false;
  return arena->event.type != EVENT_HIT || find_target(arena, arena->event.target) != NONE;
}

bool event_next(Arena *arena) {
  if (!is_deliverable(arena))
    event_conclude(arena, arena->event_serial, arena->event_state == EVENT_READY);
  while (arena->event_state == NO_EVENT && arena->queue_length > 0)
    trip_resume(arena, queue_pop(arena), true);
  if (arena->event_state == NO_EVENT) return false;
  // The living have their data looked up only now, since a clone keeps it in other slots.
  Event *event = &arena->event;
  if (event->type != EVENT_END)
    event->data = arena->ledgers[arena->trips[arena->event_trip].bullet].data;
  if (event->type == EVENT_HIT)
    event->target_data = arena->targets[find_target(arena, event->target)].data;
  return true;
}

bool event_claim(Arena *arena, int64_t serial) {
  if (serial != arena->event_serial || !is_deliverable(arena)) return false;
  arena->event_state = EVENT_CLAIMED;
  return true;
}
