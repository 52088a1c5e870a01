#include "entry.h"

#include "flyby.h"

// In skins: steps aim for the first gap, and a ball is inside from the second until the third.
#define AIMED_GAP 0.75
#define ENTRY_GAP 1.25
#define EXIT_GAP 1.5

// A search that has not converged after this many steps is skimming the surface, and hurries.
enum { PATIENT_STEPS = 24 };

// Inside a shape that is far longer than it is thick, the steps begin to grow after this many.
enum { STEPS_INSIDE = 1024 };

typedef struct {
  Before before;
  double earliest, until;
  bool at_begin; // the first sample is at the search's `begin`
  bool inside;
} Passage;

typedef struct {
  double gap, rate;   // of the nearest part. Only the sign of the rate counts
  double speed;       // of the ball against the shape, on the axis where that is greatest
  double step;        // that is safe for the parts that the ball is outside
  double step_inside; // in which it cannot come out by more than the tolerance
} Gauge;

// How far the clock's rounding can put a ball from where it should be.
static double clock_noise(double time, double speed) {
  return 4 * DBL_EPSILON * fabs(time) * speed;
}

INLINE double exit_gap(const Passage *p, double skin, double noise) {
  return p->before == WERE_LAST_HIT ? SKINS_OF_HYSTERESIS * skin + noise : EXIT_GAP * skin;
}

// A leg can be cut just as it reaches the surface. The entry then belongs to the new leg.
INLINE bool enters_at_begin(const Passage *p, double gap, double rate, double skin, double noise) {
  if (p->before == WERE_LAST_HIT || gap > EXIT_GAP * skin) return false;
  return p->before == WERE_APART || (rate < 0 && gap >= skin / 4 - noise);
}

// How far a ball that is inside may move before it is looked at again.
INLINE double room_inside(const Approach *a, double gap, double half_thickness) {
  return greater(-gap, EXIT_TOLERANCE * 2 * (half_thickness + a->ball->radius) +
                           SKINS_OF_HYSTERESIS * a->skin);
}

static Gauge gauge_shape(const Approach *a, Sample *s, double offset, bool hurried) {
  approach_sample(a, offset, s);
  Gauge g = {INFINITY, 0, vec3_extent(vec3_sub(s->velocity, s->body.velocity)), s->limits.duration,
             INFINITY};
  if (s->is_far) {
    g.step = approach_far_step(a, s);
    return g;
  }
  for (uint32_t part = 0; part < shape_part_count(a->shape); part++) {
    const Collider *collider = sample_collider(a, s, part);
    Proximity near = collider_proximity(collider, s->position);
    double gap = near.distance - a->ball->radius, rate = sample_rate(s, near.normal);
    if (gap < g.gap) g.rate = rate;
    g.gap = lesser(g.gap, gap);
    if (gap <= ENTRY_GAP * a->skin) continue;
    double step = sample_step(s, gap - AIMED_GAP * a->skin, near.normal);
    if (hurried) {
      double loose =
          sample_step(s, gap + EXIT_TOLERANCE * collider_size(collider) / 1000, near.normal);
      step = greater(step, lesser(loose, time_to_close(gap - AIMED_GAP * a->skin, rate, 0)));
    }
    g.step = lesser(g.step, step);
  }
  // A line never comes back to a convex shape.
  if (g.gap <= 2 * (SKINS_OF_HYSTERESIS * a->skin + clock_noise(a->time, g.speed)) &&
      (!s->is_straight || a->shape->compound))
    g.step_inside = sample_time_to_move(s, room_inside(a, g.gap, shape_half_thickness(a->shape)));
  return g;
}

// The same for a sphere, from the ball's trajectory as the sphere sees it. `pull` bounds its
// acceleration.
INLINE Gauge gauge_sphere(const Approach *a, const Trajectory *t, double pull, double offset,
                          bool hurried) {
  Vec3 position = trajectory_position(t, offset), velocity = trajectory_velocity(t, offset);
  double reach = a->shape->radius + a->ball->radius, aim = reach + AIMED_GAP * a->skin;
  double square = vec3_square(position), closing = -vec3_dot(position, velocity),
         speed_square = vec3_square(velocity), distance = sqrt(square);
  Gauge g = {distance - reach, -closing / (distance + TINY_LENGTH), vec3_extent(velocity), 0,
             INFINITY};
  // The tangent meets the sphere by `longest` or never. Until then the ball stays near the tangent,
  // so it is safe if the tangent misses a sphere that is that much larger.
  double longest = lesser((square - aim * aim) / closing, closing / speed_square),
         wider = aim + pull / 2 * longest * longest;
  double outside = square - wider * wider,
         discriminant = closing * closing - speed_square * outside;
  if (distance > aim)
    g.step = time_to_close(distance - aim + (hurried ? EXIT_TOLERANCE * reach / 1000 : 0), g.rate,
                           -pull);
  if (hurried) g.step = lesser(g.step, time_to_close(distance - aim, g.rate, 0));
  if (closing > 0 && outside > 0 && discriminant <= 0) g.step = greater(g.step, longest);
  if (pull > 0)
    g.step_inside =
        time_to_close(room_inside(a, g.gap, a->shape->radius), -sqrt(speed_square), -pull);
  return g;
}

INLINE Landing landing_on_sphere(const Approach *a, const Passage *p, Vec3 velocity) {
  double reach = a->shape->radius + a->ball->radius;
  return (Landing){reach + AIMED_GAP * a->skin, a->skin / 8,
                   reach + exit_gap(p, a->skin, clock_noise(a->time, vec3_extent(velocity)))};
}

// `continues` if the slice before this one was searched. `relative` is NULL unless the shape is a
// sphere.
INLINE double search_slice(const Approach *a, const Trajectory *relative, Passage *p,
                           bool continues) {
  double length = a->end - a->time, offset = 0, pull = 0;
  if (relative) {
    double last = lesser(length, a->ball->duration - (a->time - a->ball->start));
    double pull_square =
        greater(vec3_square(relative->acceleration),
                vec3_square(trajectory_acceleration(relative, last < INFINITY ? last : 0)));
    Flyby flyby = fly_by(relative, pull_square, last, landing_on_sphere(a, p, relative->velocity));
    double entry = a->time + flyby.entry;
    if (entry < INFINITY && entry >= p->earliest) return entry <= p->until ? entry : INFINITY;
    // An entry that was too early may have left it inside. The flyby counts as the first step.
    if (flyby.seconds > 0) p->inside = entry < INFINITY;
    offset = flyby.seconds;
    pull = sqrt(pull_square);
  }
  Sample sample;
  sample.keeps_collider = false;
  for (int steps = offset > 0; offset < length && a->time + offset <= p->until; steps++) {
    bool hurried = steps > PATIENT_STEPS;
    Gauge g = relative ? gauge_sphere(a, relative, pull, offset, hurried)
                       : gauge_shape(a, &sample, offset, hurried);
    double noise = clock_noise(a->time, g.speed);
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
    // One that only the clock's noise keeps inside must not creep through it.
    if (UNLIKELY(p->inside))
      g.step = greater(g.step_inside, greater(clock_noise(a->time, 0.25),
                                              steps > STEPS_INSIDE ? offset / STEPS_INSIDE : 0));
    offset += greater(g.step, DBL_EPSILON * offset);
  }
  // A loop may jump back onto the ball, so it matters whether the ball has come out.
  if (UNLIKELY(p->inside && a->motion->loops) && approach_goes_on(a, p->until)) {
    Gauge g = relative ? gauge_sphere(a, relative, pull, length, false)
                       : gauge_shape(a, &sample, length, false);
    p->inside = g.gap <= exit_gap(p, a->skin, clock_noise(a->time, g.speed));
  }
  return INFINITY;
}

static NOINLINE double search_any_slice(Approach a, Passage *p, bool continues) {
  return search_slice(&a, NULL, p, continues);
}

// A line and a sphere that moves evenly: the commonest case has a closed form.
INLINE double enter_sphere(const Ball *ball, double reach, const Motion *motion, double time,
                           const Passage *p) {
  Vec3 position = trajectory_position(&ball->trajectory, time - ball->start);
  Vec3 center =
      vec3_add_scaled(motion->pose.position, motion->velocity, motion_own_time(motion, time));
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
                                       const Search *search, Before before, double earliest) {
  Approach a;
  a.end = approach_begin(&a, ball, shape, motion, search);
  Passage p = {before, earliest, search->until, a.end == search->begin, false};
  for (bool continues = false;; continues = true) {
    approach_open_slice(&a, a.end);
    double entry;
    if (!a.with_rotation && stretch_is_cubic(&a.stretch)) {
      Trajectory sphere = motion_trajectory(motion, &a.stretch),
                 relative = trajectory_less(&a.trajectory, &sphere);
      entry = search_slice(&a, &relative, &p, continues);
    } else {
      Passage copy = p; // so that the other can stay in registers
      entry = search_any_slice(a, &copy, continues);
      p.inside = copy.inside;
    }
    if (entry < INFINITY || !approach_goes_on(&a, search->until)) return entry;
  }
}

double cast_entry(const Ball *ball, const Shape *shape, const Motion *motion, const Search *search,
                  Before before, double earliest) {
  if (search->begin > search->until) return INFINITY;
  bool moves_evenly = !motion->path && (!motion->waits || search->begin >= motion->start);
  if (!moves_evenly || ball->trajectory.curved || !shape_is_sphere(shape))
    return enter_any_shape(ball, shape, motion, search, before, earliest);
  Passage p = {before, earliest, search->until, true, false};
  return enter_sphere(ball, shape->radius + ball->radius, motion, search->begin, &p);
}
