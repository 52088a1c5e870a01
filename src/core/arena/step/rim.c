#include "rim.h"

// The bullet may speed up by this factor before the targets must be listed again.
#define SPEED_HEADROOM 1.25

// A cast that skims a surface finds the hit no deeper than this share of the two sizes.
#define HIT_DEPTH (EXIT_TOLERANCE / 500)

static double top_speed_within(const Trajectory *t, double seconds) {
  return vec3_length(t->velocity) +
         seconds * (vec3_length(t->acceleration) + seconds * vec3_length(t->jerk));
}

static double soonest_meeting(const Planner *p, uint32_t slot, double top_speed) {
  const Target *target = &p->arena->targets.items[slot];
  const Shape *shape = &target->shape;
  const Motion *motion = &target->motion;
  Vec3 position = trajectory_position(&p->ball.trajectory, p->from - p->ball.start);
  double size = shape->bounding_radius + p->ball.radius, gap, speed;
  if (motion->loops || (motion_turns(motion) && !shape_is_sphere(shape))) { // its surface can jump
    const Proxy *proxy = &p->arena->index.proxies[slot];
    gap = vec3_distance(position, proxy_center(proxy, p->from)) - proxy->radius - p->ball.radius;
    speed = vec3_length(proxy->velocity);
  } else {
    Pose pose = motion_at(motion, p->from, !shape_is_sphere(shape)).pose;
    uint32_t part;
    double distance = shape_proximity(shape, &pose, motion->flat, position, &part).distance;
    gap = fabs(greater(distance, 0) - p->ball.radius);
    speed = motion->rate * (motion->path ? motion->path->top_speed : vec3_length(motion->velocity));
  }
  // The pieces of a path join only to within the rounding of floats.
  gap -= HIT_DEPTH * size + SKINS_OF_HYSTERESIS * contact_skin(vec3_extent(position) + size) +
         (motion->path ? motion->path->recipe.section_count * 2 * float_noise(motion->path->scale)
                       : 0);
  return p->from + greater(gap, 0) / (top_speed + speed);
}

void rim_note_turn(Agenda *agenda, const Ball *ball) {
  if (top_speed_within(&ball->trajectory, greater(agenda->until - ball->start, 0)) >
      agenda->top_speed)
    agenda->until = -INFINITY;
}

INLINE bool may_come_first(const Planner *p, const Agenda *agenda, Ranked entry) {
  return entry.key <= lesser(p->due, agenda->until) + 2 * tie_span(agenda->until);
}

bool rim_follow(Planner *p, const Agendas *agendas, Agenda *agenda) {
  if (agenda->until <= p->from) return false;
  Ranked *heap = agendas->pool + agenda->next;
  uint32_t total = agenda->end - agenda->next, count = total;
  while (count > 0 && may_come_first(p, agenda, heap[0])) {
    Ranked entry = heap[0];
    heap_pop(heap, count--);
    uint32_t slot = agenda_slot(&p->arena->targets, entry);
    entry.key = slot == NONE ? INFINITY : soonest_meeting(p, slot, agenda->top_speed);
    if (may_come_first(p, agenda, entry)) planner_search_target(p, slot, agenda->until);
    heap[count] = entry;
  }
  for (; count < total; count++) heap_push(heap, count, heap[count]);
  return p->due + tie_span(p->due) < agenda->until;
}

bool rim_list(const Planner *p, Agendas *agendas, Agenda *agenda) {
  const Arena *arena = p->arena;
  double seconds = lesser(2 * agenda->seconds, arena->stepper.segment_end - p->from);
  Trajectory ahead = trajectory_from(&p->ball.trajectory, p->from - p->ball.start);
  agenda->top_speed =
      greater(agenda->top_speed, SPEED_HEADROOM * top_speed_within(&ahead, seconds));
  // Further than its radius, most of what it could reach would be to its sides.
  agenda->seconds = seconds = lesser(seconds, p->ball.radius / agenda->top_speed);
  agenda->until = -INFINITY;
  if (agenda->end == agendas->pool_used) agendas->pool_used = agenda->next;
  agenda->next = agenda->end = agendas->pool_used;
  if (planner_may_hit_within(p, p->from - tie_span(p->from))) return true;

  double slack = 2 * tie_span(p->from + seconds),
         travel = agenda->top_speed * (seconds + slack) +
                  8 * contact_skin(vec3_extent(p->ball.trajectory.origin) +
                                   vec3_extent(ahead.origin) + p->ball.radius);
  Chord ball = {ahead.origin, VEC3_ZERO, p->from - slack, seconds + 2 * slack,
                p->ball.radius + travel};
  Sweep sweep;
  index_sweep(&arena->index, &arena->targets, SOFT_GROUPS, &ball, &sweep);
  sweep.hollow = p->ball.radius - travel;
  for (uint32_t slot; (slot = sweep_next(&sweep)) != NONE;) {
    Ranked entry = agenda_entry(&arena->targets, slot, soonest_meeting(p, slot, agenda->top_speed));
    if (entry.key > p->from + seconds + slack) continue;
    if (agenda->end == arena->storage.capacity[STORE_AGENDA_POOL]) return false;
    heap_push(agendas->pool + agenda->next, agenda->end++ - agenda->next, entry);
  }
  agendas->pool_used = agenda->end;
  agenda->until = p->from + seconds;
  return true;
}
