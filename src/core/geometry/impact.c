#include "impact.h"

// A search that takes more steps in one slice gives a false alarm, and so goes on from there.
// It waits until the ball is where any broad phase would find the shape, or else whether there was
// an alarm would depend on that.
enum { MOST_STEPS = 200, LAST_RESORT_STEPS = 100000 };

// A ball that only skims a surface may sink this many skins before it counts as pressing.
#define SKIMMING_DEPTH 4

// How far a point keeps to its own side of an edge.
#define EDGE_SKINS 256

int solid_features(const Collider *c, Vec3 center, double radius, Feature features[3]) {
  Proximity near = collider_proximity(c, center);
  double seam = collider_seam(c);
  if (near.distance < -seam || vec3_is_zero(near.normal)) return 0;
  bool is_sharp = c->radius == 0 && !c->is_sphere;
  if (!is_sharp || near.distance > seam) {
    // A sharp box reaches out by a seam to catch a point that would slip through a crack.
    bool is_point = is_sharp && radius < seam;
    features[0] = (Feature){near.distance - (is_point ? 0.75 * seam : radius), near.normal,
                            near.bend, INFINITY, !is_point};
    return 1;
  }
  double excess[3], side[3];
  collider_excess(c, center, excess, side);
  int count = 0;
  for (int i = 0; i < 3; i++) {
    if (excess[i] < -seam) continue;
    Feature face = {excess[i] - radius, vec3_mul(c->axes[i], side[i]), INFINITY, INFINITY, true};
    int place = count++;
    for (; place > 0 && features[place - 1].gap < face.gap; place--)
      features[place] = features[place - 1];
    features[place] = face;
  }
  if (count > 1) features[0].edge_gap = features[0].gap - features[1].gap - EDGE_SKINS * c->skin;
  return count;
}

// A ball that is tangent to an edge nears it too, by a little, until the moment that it is past.
static double skimming_rate(const Sample *s, const Feature *f, double skin) {
  double speed = vec3_extent(vec3_sub(s->velocity, s->body.velocity));
  return speed *
             (SKIMMING_SINE + (f->bend < INFINITY ? sqrt(lesser(32 * skin / f->bend, 0.01)) : 0)) +
         parallel_slack(s->velocity);
}

// Shortens the step, or gives true if the ball presses on the feature now.
static bool presses(const Approach *a, const Sample *s, const Feature *f, double part_skin,
                    double *step) {
  if (!f->is_in_reach || f->gap > a->skin) {
    *step =
        lesser(*step, sample_step(s, f->is_in_reach ? f->gap - a->skin / 2 : f->gap, f->normal));
    return false;
  }
  double rate = sample_rate(s, f->normal), skimming = skimming_rate(s, f, a->skin);
  bool has_sunk = f->gap < -SKIMMING_DEPTH * part_skin / 2;
  if (rate <
      -(has_sunk ? parallel_slack(s->velocity) + parallel_slack(s->body.velocity) : skimming))
    return true;
  double pull = sample_pull(s, f->normal);
  double safe = sample_step(s, greater(f->gap, 0) + SKIMMING_DEPTH * part_skin, f->normal);
  // One that overlaps is looked at again at the top of its arc, so that it comes down no deeper.
  if (rate > skimming && pull < 0)
    safe = lesser(safe, (f->gap < -a->skin ? 1 : 1.5) * rate / -pull);
  *step = lesser(*step, safe);
  return false;
}

// The same, for the plane that halves the angle between the two nearest faces.
static bool crosses_edge(const Approach *a, const Sample *s, const Feature features[2],
                         double part_skin, double *step) {
  if (sample_rate(s, features[0].normal) >= 0) return false;
  double share = sqrt(0.5);
  Feature plane = {share * features[0].edge_gap,
                   vec3_mul(vec3_sub(features[0].normal, features[1].normal), share), INFINITY,
                   INFINITY, true};
  return presses(a, s, &plane, part_skin, step);
}

// Gives the step to take, or a negative one and the time still to go if the ball presses.
static double gauge_solid(const Approach *a, Sample *s, double *lead) {
  if (s->is_far) return approach_far_step(a, s);
  double step = s->limits.duration;
  for (uint32_t part = 0; part < shape_part_count(a->shape); part++) {
    const Collider *collider = sample_collider(a, s, part);
    Feature features[3];
    int count = solid_features(collider, s->position, a->ball->radius, features);
    if (count == 0 && !s->is_straight) // it leaves freely, but may come back
      step = lesser(
          step, sample_time_to_move(s, greater(-collider_proximity(collider, s->position).distance,
                                               EXIT_TOLERANCE * collider_size(collider)) +
                                           a->skin));
    if (count > 1 && crosses_edge(a, s, features, collider->skin, &step)) return -1;
    for (const Feature *f = features; f < features + count; f++) {
      if (!presses(a, s, f, collider->skin, &step)) continue;
      // A ball that only creeps up is met now, or the next slice might find it too.
      double wait = f->gap / -sample_rate(s, f->normal);
      *lead = wait > 0 && wait < tie_span(a->time) / 2 ? wait : 0;
      return -1;
    }
  }
  return step;
}

static bool begins_in_neighbourhood(const Ball *ball, const Shape *shape, const Motion *motion) {
  Pose pose = motion_at(motion, ball->start, true).pose;
  for (uint32_t part = 0; part < shape_part_count(shape); part++) {
    Collider collider = shape_collider(shape, part, &pose, motion->flat);
    double gap = collider_proximity(&collider, ball->trajectory.origin).distance - ball->radius;
    if (gap <= solid_neighbourhood(&collider, ball->radius) / 2) return true;
  }
  return false;
}

static NOINLINE bool is_within_bounds(const Approach *a, const Sample *s) {
  double size = a->shape->bounding_radius,
         distance = vec3_distance(s->position, s->body.pose.position) - size;
  uint32_t part;
  if (distance <= a->ball->radius && !motion_turns(a->motion) && !s->is_far)
    distance =
        shape_proximity(a->shape, &s->body.pose, a->motion->flat, s->position, &part).distance;
  return distance - a->ball->radius <= solid_margin(vec3_extent(s->body.pose.position), size) / 2;
}

Impact cast_impact(const Ball *ball, const Shape *shape, const Motion *motion, const Search *search,
                   double grace) {
  const Impact never = {INFINITY, 0, 0, VEC3_ZERO};
  if (search->begin > search->until) return never;
  if (grace > 0 && (search->begin > ball->start || !begins_in_neighbourhood(ball, shape, motion)))
    grace = 0;
  Approach a;
  Sample s;
  s.keeps_collider = false;
  a.end = approach_begin(&a, ball, shape, motion, search);
  do {
    approach_open_slice(&a, a.end);
    double offset = greater(grace - (a.time - ball->start), 0);
    for (int steps = 0; offset < a.end - a.time && a.time + offset <= search->until; steps++) {
      approach_sample(&a, offset, &s);
      double lead = 0, step = gauge_solid(&a, &s, &lead);
      if (step < 0 ||
          (steps >= MOST_STEPS && (steps == LAST_RESORT_STEPS || is_within_bounds(&a, &s)))) {
        double time = a.time + (offset + lead);
        return (Impact){time, (offset + lead) - (time - a.time), lead, s.position};
      }
      offset += greater(step, DBL_EPSILON * offset);
    }
  } while (approach_goes_on(&a, search->until));
  return never;
}
