#include "entry.h"

// In skins: steps aim for the first gap, and a ball is inside from the second until the third.
#define AIMED_GAP 0.75
#define ENTRY_GAP 1.25
#define EXIT_GAP 1.5

// A search that has not converged after this many steps is skimming the surface, and hurries.
enum { PATIENT_STEPS = 24 };

typedef struct {
  Before before;
  double earliest, until;
  bool at_begin; // the first sample is at the search's `begin`
  bool inside;
} Passage;

typedef struct {
  double gap, rate; // of the nearest part
  double step;      // that is safe for the parts that the ball is outside
} Gauge;

// How far the clock's rounding can put a ball from where it should be.
static double clock_noise(double time, double speed) {
  return 4 * DBL_EPSILON * fabs(time) * speed;
}

static double exit_gap(const Passage *p, double skin, double noise) {
  return p->before == WERE_LAST_HIT ? SKINS_OF_HYSTERESIS * skin + noise : EXIT_GAP * skin;
}

// A leg can be cut just as it reaches the surface. The entry then belongs to the new leg.
static bool enters_at_begin(const Passage *p, double gap, double rate, double skin, double noise) {
  if (p->before == WERE_LAST_HIT || gap > EXIT_GAP * skin) return false;
  return p->before == WERE_APART || (rate < 0 && gap >= skin / 4 - noise);
}

static Gauge gauge(const Approach *a, const Sample *s, bool hurried) {
  if (s->is_far) return (Gauge){INFINITY, 0, approach_far_step(a, s)};
  Gauge g = {INFINITY, 0, s->limits.duration};
  for (uint32_t part = 0; part < shape_part_count(a->shape); part++) {
    Collider collider = shape_collider(a->shape, part, &s->body.pose, a->motion->flat);
    Proximity near = collider_proximity(&collider, s->position);
    double gap = near.distance - a->ball->radius, rate = sample_rate(s, near.normal);
    if (gap < g.gap) g = (Gauge){gap, rate, g.step};
    if (gap <= ENTRY_GAP * a->skin) continue;
    double step = sample_step(s, gap - AIMED_GAP * a->skin, near.normal);
    if (hurried) {
      double loose =
          sample_step(s, gap + EXIT_TOLERANCE * collider_size(&collider) / 1000, near.normal);
      step = greater(step, lesser(loose, time_to_close(gap - AIMED_GAP * a->skin, rate, 0)));
    }
    g.step = lesser(g.step, step);
  }
  return g;
}

static double step_inside(const Approach *a, const Sample *s, double gap) {
  if (s->is_straight && !a->shape->compound)
    return INFINITY; // a line never comes back to a convex shape
  double tolerance = EXIT_TOLERANCE * 2 * (shape_half_thickness(a->shape) + a->ball->radius);
  return sample_time_to_move(s, greater(-gap, tolerance + SKINS_OF_HYSTERESIS * a->skin));
}

// `continues` if the slice before this one was searched.
static double search_slice(const Approach *a, Passage *p, bool continues) {
  double length = a->end - a->time, offset = 0;
  for (int steps = 0; offset < length && a->time + offset <= p->until; steps++) {
    Sample s;
    approach_sample(a, offset, &s);
    Gauge g = gauge(a, &s, steps > PATIENT_STEPS);
    double noise = clock_noise(a->time, vec3_extent(vec3_sub(s.velocity, s.body.velocity)));
    bool within = g.gap <= exit_gap(p, a->skin, noise), enters;
    if (steps > 0)
      enters =
          !p->inside && (g.gap <= ENTRY_GAP * a->skin || (offset + g.step == offset && g.rate < 0));
    else if (continues)
      enters = !p->inside && within;
    else
      enters = p->at_begin && enters_at_begin(p, g.gap, g.rate, a->skin, noise);
    if (enters && a->time + offset >= p->earliest) return a->time + offset;
    p->inside = enters || (within && (p->inside || steps == 0));
    offset += greater(p->inside ? step_inside(a, &s, g.gap) : g.step, DBL_EPSILON * offset);
  }
  return INFINITY;
}

// A line and a sphere that moves evenly: the commonest case has a closed form.
INLINE double enter_sphere(const Ball *ball, double reach, const Motion *motion, double time,
                           const Passage *p) {
  Vec3 position = trajectory_position(&ball->trajectory, time - ball->start);
  Vec3 center = vec3_add_scaled(motion->pose.position, motion->velocity,
                                motion->phase + motion->rate * (time - motion->start));
  Vec3 from = vec3_sub(position, center),
       way = vec3_add_scaled(ball->trajectory.velocity, motion->velocity, -motion->rate);
  double skin = contact_skin(vec3_extent(position) + vec3_extent(center) + reach);
  double noise = clock_noise(time, vec3_extent(way)), rate = vec3_dot(from, way);
  double outer = reach + exit_gap(p, skin, noise);
  if (vec3_square(from) <= outer * outer)
    return time >= p->earliest && enters_at_begin(p, vec3_length(from) - reach, rate, skin, noise)
               ? time
               : INFINITY;
  if (rate >= 0) return INFINITY;
  double slowness = 1 / vec3_square(way), nearest = -rate * slowness;
  double depth = (reach + skin) * (reach + skin) - vec3_square(vec3_add_scaled(from, way, nearest));
  if (!(depth >= 0)) return INFINITY;
  double entry = time + greater(nearest - sqrt(depth * slowness), 0);
  return entry >= p->earliest && entry <= p->until ? entry : INFINITY;
}

static NOINLINE double enter_any_shape(const Ball *ball, const Shape *shape, const Motion *motion,
                                       const Search *search, Passage *p) {
  Approach a;
  approach_begin(&a, ball, shape, motion, search);
  p->at_begin = a.time == search->begin;
  double entry = search_slice(&a, p, false);
  while (entry == INFINITY && approach_next_slice(&a, search->until))
    entry = search_slice(&a, p, true);
  return entry;
}

double cast_entry(const Ball *ball, const Shape *shape, const Motion *motion, const Search *search,
                  Before before, double earliest) {
  if (search->begin > search->until) return INFINITY;
  Passage p = {before, earliest, search->until, true, false};
  bool moves_evenly = !motion->path && (!motion->waits || search->begin >= motion->start);
  if (moves_evenly && !ball->trajectory.curved && shape_is_sphere(shape))
    return enter_sphere(ball, shape->radius + ball->radius, motion, search->begin, &p);
  return enter_any_shape(ball, shape, motion, search, &p);
}
