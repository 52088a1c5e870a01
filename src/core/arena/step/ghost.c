#include "ghost.h"

#include "bounce.h"
#include "events.h"

void ghost_launch(Ghost *ghost, const Kind *kind, Sight sight, double time, Vec3 position,
                  Vec3 velocity) {
  ghost->leg = (Leg){VEC3_ZERO, time, VEC3_ZERO, 0, 0, 0, 0, 0};
  ghost->tally = (Tally){time, 0, kind->options.max_bounces, 0, 0};
  ghost->bullet = (Bullet){&ghost->leg, &ghost->tally, &ghost->curve, &ghost->heading, kind};
  ghost->sight = sight;
  ghost->expiry = time + kind->options.lifetime;
  FlightState state = {position, velocity, VEC3_ZERO};
  flight_begin(&ghost->bullet, time, &state, NULL);
}

bool ghost_next(const Arena *arena, const Ghost *ghost, double until, Outcome *outcome) {
  Planner p;
  planner_begin(&p, arena, ghost->sight, ghost->bullet, ghost->leg.start);
  planner_offer(&p, ghost->expiry, CAUSE_LIFETIME, 0);
  planner_offer_leg(&p);
  if (index_has(&arena->index, SOLID_GROUPS)) planner_search(&p, SOLID_GROUPS, until);
  if (p.due > until) return false;
  p.from = p.due;
  resolve_flight(&p, outcome);
  return true;
}

void ghost_follow(Ghost *ghost, const Outcome *outcome) {
  uint32_t events = flight_events(&ghost->bullet, outcome->time);
  follow_outcome(&ghost->bullet, outcome, NULL);
  flight_count_event(&ghost->bullet, events, outcome->counts);
}
