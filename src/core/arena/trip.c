#include "trip.h"

#include "bullets.h"
#include "queue.h"
#include "targets.h"
#include "walls.h"

void trip_accept_hit(Arena *arena, Trip *trip) {
  uint32_t *left = &arena->ledgers[trip->bullet].pierce_left;
  if (*left == 0)
    trip->stage = SPENT;
  else if (*left != UNLIMITED)
    --*left;
}

// Brings a bullet with too many events to rest. False if it has been: then it is held where it is
// for the rest of the step, even if onRest has sent it off again.
static bool exhaust(const Arena *arena, Bullet bullet, const Trip *trip) {
  if (trip->events > MAX_EVENTS_A_STEP || bullet.leg->flags & RESTING) {
    bullet.leg->start = arena->time;
    *bullet.due = UNPLANNED;
    return false;
  }
  flight_restart(arena, bullet, trip->time);
  bullet.leg->flags |= SETTLES;
  return true;
}

// Moves the trip to its next event. False if the step ends first.
INLINE bool find_event(Arena *arena, Bullet bullet, Trip *trip) {
  bool exhausted = trip->events >= MAX_EVENTS_A_STEP;
  if (exhausted && !exhaust(arena, bullet, trip)) return false;
  if (*bullet.due == UNPLANNED) flight_plan(arena, bullet);
  if (arena->target_count > 0 && !exhausted && sweep(arena, trip)) {
    trip->stage = AT_TARGET;
    return true;
  }
  if (*bullet.due > arena->time) return false;
  trip->time = *bullet.due;
  trip->target = 0;
  forget_agenda(trip);
  trip->past = WAS_HERE;
  trip->stage = AT_LEG_END;
  return true;
}

// A hit that ends the bullet waits for onEnd's turn too, in case an earlier handler takes the fish.
INLINE Outcome next_outcome(const Arena *arena, Bullet bullet, const Trip *trip) {
  if (trip->stage == AT_LEG_END) return flight_outcome(arena, bullet);
  Path path = flight_path_from(arena, bullet, trip->time);
  bool ends =
      trip->stage == SPENT || (!has_handler(bullet, EVENT_HIT) && bullet.ledger->pierce_left == 0);
  return (Outcome){ends ? EVENT_END : EVENT_HIT, END_HIT, path.origin, path.velocity, VEC3_ZERO};
}

static void announce(Arena *arena, Bullet bullet, const Trip *trip, const Outcome *outcome) {
  arena->event =
      (Event){.type = outcome->type,
              .reason = outcome->reason,
              .bullet = arena->bullet_ids[trip->bullet],
              .target = trip->target,
              .wall = outcome->type == EVENT_BOUNCE ? surface_key(arena, bullet.leg->surface) : 0,
              .kind = bullet.leg->kind,
              .data = bullet.ledger->data,
              .time = trip->time,
              .position = outcome->position,
              .velocity = outcome->velocity,
              .normal = outcome->normal};
  arena->event_state = EVENT_READY;
  arena->event_trip = bullet.ledger->trip;
  arena->event_serial++;
}

typedef enum { FINISHED, MUST_WAIT, ANNOUNCED } Halt;

INLINE Halt fly(Arena *arena, Trip *trip, bool first_in_line) {
  uint32_t index = trip->bullet;
  Bullet bullet = bullet_at(arena, index);
  for (;; first_in_line = false) {
    if (trip->stage == SWEEPING && !find_event(arena, bullet, trip)) break;
    Outcome outcome = next_outcome(arena, bullet, trip);
    bool heard = has_handler(bullet, outcome.type);
    if (heard && !first_in_line) return MUST_WAIT;
    if (heard) announce(arena, bullet, trip, &outcome);
    trip->stage = SWEEPING;
    trip->events++;
    if (outcome.type == EVENT_END) {
      (heard ? bullet_remove : bullet_depart)(arena, index);
      return heard ? ANNOUNCED : FINISHED;
    }
    if (outcome.type != EVENT_HIT)
      flight_continue(bullet, &outcome);
    else if (!heard)
      trip_accept_hit(arena, trip);
    if (heard) return ANNOUNCED;
  }
  bullet.leg->flags &= (uint16_t)~WAITING;
  if (bullet.leg->flags & LOCKED) *bullet.due = UNPLANNED; // so that the next step steers it
  return FINISHED;
}

// Readies a bullet that was fired, changed or locked before this step.
static void prepare(Arena *arena, Bullet bullet, Trip *trip) {
  if (bullet.leg->flags & NEWCOMER) trip->past = WAS_NOWHERE;
  if (bullet.leg->flags & JUMPED) {
    trip->was = arena->trips[bullet.ledger->trip].was;
    trip_free(arena, bullet.ledger->trip);
  }
  bullet.leg->flags &= (uint16_t) ~(NEWCOMER | JUMPED);
  flight_restart(arena, bullet, arena->step_start);
  if (!(bullet.leg->flags & LOCKED)) return;
  uint32_t target = find_target(arena, bullet.ledger->lock);
  if (target == NONE)
    bullet_lock(arena, trip->bullet, 0);
  else
    flight_steer(arena, bullet, arena->targets[target].poses[0].position,
                 arena->time - arena->step_start);
}

static void trip_begin(Arena *arena, uint32_t index) {
  Bullet bullet = bullet_at(arena, index);
  if (bullet.leg->flags & GONE) return;
  Path path = flight_path(bullet);
  Trip trip = {.time = arena->step_start,
               .was = path_position(&path, arena->step_start - bullet.leg->start),
               .past = WAS_LAST_STEP,
               .bullet = index};
  if (*bullet.due == UNPLANNED) prepare(arena, bullet, &trip);
  Halt halt = fly(arena, &trip, false);
  // Bullets begin in no fixed order, so none may leave less room for another's agenda.
  arena->used[AGENDA] = 0;
  if (halt == FINISHED) return;
  forget_agenda(&trip);
  bullet.leg->flags |= WAITING;
  queue_push(arena, trip_store(arena, &trip));
}

// The commonest event: an unheard bounce in straight flight. False if the bullet is due another.
INLINE bool bounce_plainly(const Arena *arena, Bullet bullet) {
  if (bullet.leg->flags || has_handler(bullet, EVENT_BOUNCE) || *bullet.due == UNPLANNED)
    return false;
  Outcome outcome = flight_outcome(arena, bullet);
  if (outcome.type == EVENT_BOUNCE) flight_continue(bullet, &outcome);
  return outcome.type == EVENT_BOUNCE;
}

// Bouncing and planning are each a long chain of dependent sums. In loops of their own, the
// processor can work on several bullets at once.
void trips_begin(Arena *arena, uint32_t *bullets, uint32_t count) {
  uint32_t bounced = 0;
  for (uint32_t i = 0; i < count; i++) {
    if (arena->target_count == 0 && bounce_plainly(arena, bullet_at(arena, bullets[i])))
      bullets[bounced++] = bullets[i];
    else
      trip_begin(arena, bullets[i]);
  }
  for (uint32_t i = 0; i < bounced; i++) flight_plan(arena, bullet_at(arena, bullets[i]));
  for (uint32_t i = 0; i < bounced; i++)
    if (arena->due[bullets[i]] <= arena->time) trip_begin(arena, bullets[i]);
}

// An earlier handler may have removed the target, or locked the bullet on another.
static bool hit_stands(const Arena *arena, const Trip *trip) {
  Id lock = arena->ledgers[trip->bullet].lock;
  return find_target(arena, trip->target) != NONE &&
         (lock == trip->target || find_target(arena, lock) == NONE);
}

void trip_resume(Arena *arena, uint32_t index, bool first_in_line) {
  Trip *trip = &arena->trips[index];
  Halt halt = FINISHED;
  if (trip->bullet != NONE) {
    if (trip->stage == AT_TARGET && !hit_stands(arena, trip)) trip->stage = SWEEPING;
    halt = fly(arena, trip, first_in_line && trip->stage != SWEEPING);
  }
  if (halt == FINISHED) trip_free(arena, index);
  if (halt == MUST_WAIT) queue_push(arena, index);
}
