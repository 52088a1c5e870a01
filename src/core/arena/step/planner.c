#include "planner.h"

#include "../../geometry/entry.h"
#include "../../geometry/impact.h"

// A curve is swept through a tree as chords of this many seconds.
#define CHORD_SECONDS 0.25

double planner_search_begin(const Planner *p, const Target *target) {
  if (p->sight != SIGHT_FLIGHT) return p->ball.start;
  return greater(p->ball.start,
                 leg_has(p->bullet.leg, BULLET_LATE) ? target->added : target->since);
}

// How things stood just before a bullet or a target came to be where it is.
static NOINLINE Before before_arrival(const Planner *p, uint32_t slot, double begin,
                                      bool bullet_arrived, bool target_arrived) {
  const Target *target = &p->arena->targets.items[slot];
  const Leg *leg = p->bullet.leg;
  Former was = {trajectory_position(&p->ball.trajectory, begin - p->ball.start), leg->kind, 0};
  if (bullet_arrived) was = *p->former;
  const KindOptions *kind = &p->arena->kinds.items[was.kind].options;
  if (!((target_arrived ? target->layers_before : target->layers) & kind->mask)) return WERE_APART;
  Pose pose = target_arrived && target_has(target, TARGET_JUMPED)
                  ? p->arena->targets.poses_before[slot]
                  : motion_at(&target->motion, begin, true).pose;
  uint32_t part;
  double gap =
      shape_proximity(&target->shape, &pose, target->motion.flat, was.position, &part).distance -
      kind->radius;
  double skin =
      contact_skin(vec3_extent(was.position) + target->shape.bounding_radius + kind->radius);
  return gap <= SKINS_OF_HYSTERESIS * skin ? WERE_LAST_HIT : WERE_APART;
}

INLINE Before before_search(const Planner *p, uint32_t slot, double begin) {
  const Target *target = &p->arena->targets.items[slot];
  bool bullet_arrived = begin == p->ball.start && leg_has(p->bullet.leg, BULLET_ARRIVAL_FLAGS);
  // If it had got as far as this target before it jumped, the target is no longer new to it.
  if (UNLIKELY(p->former) && bullet_arrived && target->serial <= p->former->hit_serial &&
      !leg_has(p->bullet.leg, BULLET_SWITCHED))
    return before_arrival(p, slot, begin, true, false);
  // A late bullet may have hit it, as it now moves, before it came to move so.
  bool target_arrived =
      begin == target->since && target_has(target, TARGET_RENEWED) && target->serial != p->last_hit;
  if (leg_has(p->bullet.leg, BULLET_LATE) && begin == target->added) return WERE_APART;
  if (bullet_arrived && leg_has(p->bullet.leg, BULLET_NEWBORN | BULLET_SWITCHED)) return WERE_APART;
  if (bullet_arrived || target_arrived)
    return before_arrival(p, slot, begin, bullet_arrived, target_arrived);
  return target->serial == p->last_hit ? WERE_LAST_HIT : WERE_MOVING_ON;
}

// A line enters a convex shape that moves evenly only once. A timer also sets the time of the last
// event, which then need not be that of the hit.
INLINE bool has_had_only_hit(const Planner *p, const Target *target) {
  const Motion *motion = &target->motion;
  double time = p->bullet.tally->event_time;
  return target->serial == p->last_hit &&
         time > greater(p->ball.start, greater(target->since, motion->start)) &&
         !leg_has(p->bullet.leg, BULLET_CURVED | BULLET_TIMED) && !motion->path &&
         !target->shape.compound && vec3_is_zero(motion->spin);
}

double planner_hit_time(const Planner *p, uint32_t slot, double until) {
  const Target *target = &p->arena->targets.items[slot];
  if (!(target->layers & p->bullet.kind->options.mask) || (p->lock && p->lock != target->id) ||
      has_had_only_hit(p, target))
    return INFINITY;
  Search search = {planner_search_begin(p, target), p->from, until};
  // Hits that tie with the last event take its time, and go by serial.
  double ties_end = p->event_time + tie_span(p->event_time);
  double earliest = greater(target->serial > p->hit_serial ? p->event_time : ties_end,
                            p->from - tie_span(p->from));
  double time = cast_entry(&p->ball, &target->shape, &target->motion, &search,
                           before_search(p, slot, search.begin), earliest);
  return time < ties_end ? p->event_time : time;
}

static void list_hit(Planner *p, double time, uint32_t slot) {
  HitList *list = p->list;
  list->entries[list->count++] = agenda_entry(&p->arena->targets, slot, time);
  if (list->count < 2 * list->wanted) return;
  rank_all(list->entries, list->count);
  list->count = list->wanted;
  p->due = lesser(p->due, list->entries[list->count - 1].key);
}

void planner_offer_target(Planner *p, double time, Cause cause, uint32_t slot) {
  const Target *targets = p->arena->targets.items;
  Plan plan = p->plan;
  time = greater(time, p->from);
  if (time == INFINITY ||
      (plan.cause == cause && plan.item == slot && plan.version == targets[slot].version))
    return;
  bool is_close = fabs(time - p->due) <= tie_span(time);
  bool wins =
      time < p->due ||
      (time == p->due && (cause != plan.cause ? cause < plan.cause
                                              : targets[slot].serial < targets[plan.item].serial));
  if (wins) {
    p->due = time;
    p->plan = (Plan){slot & 0xFFFFFF, (uint32_t)cause & 0x7F, 0, targets[slot].version};
  }
  bool has_hit = cause == CAUSE_HIT || plan.cause == CAUSE_HIT || plan.tied;
  if (is_close && has_hit) p->plan.tied = p->plan.cause != CAUSE_HIT || p->due != p->event_time;
}

void planner_search_target(Planner *p, uint32_t slot, double until) {
  const Target *target = &p->arena->targets.items[slot];
  until = lesser(until, p->due);
  until += tie_span(until);
  p->pairs++;
  if (!target_has(target, TARGET_SOLID)) {
    double time = planner_hit_time(p, slot, until);
    if (time > until) return;
    if (UNLIKELY(p->list))
      list_hit(p, time, slot);
    else
      planner_offer_target(p, time, CAUSE_HIT, slot);
    return;
  }
  if (!target_matches(target, p->bullet.kind->options.mask)) return;
  Motion scratch;
  const Motion *motion = seen_motion(p->arena, p->sight, slot, &scratch);
  if (leg_has(p->bullet.leg, BULLET_RESTING) && motion_is_still(motion)) return;
  uint32_t part;
  if (p->sight == SIGHT_FROZEN && target->shape.compound &&
      shape_proximity(&target->shape, &motion->pose, motion->flat, p->ball.trajectory.origin, &part)
              .distance < 0)
    return; // a ray ignores every part of what it starts inside
  Search search = {planner_search_begin(p, target), p->from, until};
  Impact impact = cast_impact(&p->ball, &target->shape, motion, &search, leg_grace(p->bullet.leg));
  if (impact.time <= until) planner_offer_target(p, impact.time, CAUSE_SOLID, slot);
}

INLINE void search_chord(Planner *p, Groups groups, double from, double to, double until) {
  const TargetIndex *index = &p->arena->index;
  const Trajectory *t = &p->ball.trajectory;
  double first = from - p->ball.start, last = to - p->ball.start;
  Vec3 origin = trajectory_position(t, first);
  Vec3 way =
      t->curved ? vec3_sub(trajectory_position(t, last), origin) : vec3_mul(t->velocity, to - from);
  double blur = 8 * contact_skin(vec3_extent(t->origin) + vec3_extent(origin) + p->ball.radius);
  if (t->curved) blur += vec3_length(trajectory_sag(t, first, last));
  bool is_live = LIKELY(p->sight == SIGHT_FLIGHT);
  Chord chord = {origin, way, is_live ? from : p->arena->clock.time, is_live ? to - from : 0,
                 p->ball.radius + blur};
  Sweep sweep;
  index_sweep(index, &p->arena->targets, groups, &chord, &sweep);
  if (sweep.waypoint_count == 0) return;
  Groups in_trees = groups & index->present & ~index->listed,
         unchecked = in_trees & ~(Groups)STILL_GROUPS;
  if (in_trees && !(groups & SOLID_GROUPS) && !planner_may_hit_within(p, from))
    sweep.hollow = p->ball.radius - blur;

  double pace = 1.0001 / (to - from);
  for (uint32_t slot; (slot = sweep_next(&sweep)) != NONE;) {
    if (unchecked && proxy_fraction(&index->proxies[slot], &chord) > sweep.limit &&
        target_is_in(&p->arena->targets.items[slot], unchecked))
      continue;
    planner_search_target(p, slot, until);
    sweep.limit = (float)lesser((p->due + 2 * tie_span(p->due) - from) * pace, 1);
  }
}

static NOINLINE void search_all(Planner *p, Groups groups, double until) {
  Sweep sweep;
  index_sweep_all(&p->arena->index, &p->arena->targets, groups, &sweep);
  for (uint32_t slot; (slot = sweep_next(&sweep)) != NONE;) planner_search_target(p, slot, until);
}

void planner_search(Planner *p, Groups groups, double until) {
  Groups unbounded = groups & groups_without_bounds(p->arena, p->sight, p->from);
  if (UNLIKELY(unbounded)) search_all(p, unbounded, until);
  for (double from = p->from - tie_span(p->from);;) {
    double end = greater(lesser(until, p->due), p->from);
    end += 2 * tie_span(end);
    double to =
        p->ball.trajectory.curved && end - from > 1.5 * CHORD_SECONDS ? from + CHORD_SECONDS : end;
    if (to > from) search_chord(p, groups & ~unbounded, from, to, until);
    if (to >= end || to <= from) return;
    from = to;
  }
}
