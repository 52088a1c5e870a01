// What both casts share: following a ball towards a moving shape by conservative advancement.
//
// Each step goes as far as it can without passing the surface. The distance to a convex part lies
// above its tangent, so a parabola bounds it from below, and the steps converge quadratically.
//
// A result must not depend on when it was asked for. So a search always begins at a fixed time, or
// at the start of a slice of the clock, and the end of the search never shortens a step.
#ifndef RICOCHET_APPROACH_H
#define RICOCHET_APPROACH_H

#include "motion.h"
#include "trajectory.h"

typedef struct {
  Trajectory trajectory;
  double start;    // the arena's time at the trajectory's origin
  double duration; // for how long the trajectory holds
  double radius;
} Ball;

// Arena times. Nothing before `begin` counts; nothing outside `from` to `until` is of interest.
typedef struct {
  double begin, from, until;
} Search;

// One slice of a search. Offsets are seconds from `time`.
typedef struct {
  const Ball *ball;
  const Shape *shape;
  const Motion *motion;
  bool with_rotation; // a sphere's does not matter
  double length;      // of every slice, or INFINITY
  double time, end;
  Stretch stretch;
  Trajectory trajectory;
  double skin;
} Approach;

typedef struct {
  Vec3 position, velocity;
  Vec3 acceleration, last_acceleration; // now, and at the end of the slice
  Placement body;
  MotionLimits limits;
  double turning_pull; // bounds the ball's acceleration as a turning body sees it, or is 0
  double top_speed;    // of the ball against the body, likewise
  bool is_far;         // from the body's bounding sphere. Then its rotation is left out
  bool is_straight;    // the ball moves evenly as the body sees it
  Collider collider;   // see sample_collider
  bool keeps_collider; // false for the first sample of a search
} Sample;

// A power of two of seconds. A slice holds only a few pieces of a path.
INLINE double slice_length(const Approach *a) {
  double length = a->with_rotation ? 1 : 4;
  const Path *path = a->motion->path;
  while (path && length * a->motion->rate * path->piece_count > 4 * path->duration &&
         length > 0x1p-10)
    length /= 2;
  return length;
}

// Straight against straight is solved in a few steps from any distance, so it needs no slices.
INLINE bool is_sliced(const Approach *a) {
  return a->ball->trajectory.curved || a->motion->path ||
         (a->with_rotation && motion_turns(a->motion));
}

// When the slice that holds a time begins.
INLINE double slice_start(const Approach *a, double time) {
  double count = time / a->length, whole = (double)(int64_t)count;
  return (whole - (whole > count)) * a->length;
}

INLINE void approach_open_slice(Approach *a, double time) {
  a->time = time;
  a->stretch = motion_stretch(a->motion, time);
  a->end = a->length < INFINITY ? lesser(a->stretch.end, slice_start(a, time) + a->length)
                                : a->stretch.end;
  a->trajectory = trajectory_from(&a->ball->trajectory, time - a->ball->start);
  double scale = vec3_extent(a->trajectory.origin) + vec3_extent(a->motion->pose.position) +
                 a->shape->bounding_radius + a->ball->radius;
  scale += a->motion->path ? a->motion->path->scale
                           : vec3_extent(a->motion->velocity) * fabs(a->stretch.own_time);
  a->skin = contact_skin(scale);
}

// When the first slice begins that could hold anything of interest.
INLINE double approach_begin(Approach *a, const Ball *ball, const Shape *shape,
                             const Motion *motion, const Search *search) {
  a->ball = ball;
  a->shape = shape;
  a->motion = motion;
  a->with_rotation = !shape_is_sphere(shape);
  a->length = is_sliced(a) ? slice_length(a) : INFINITY;
  if (a->length == INFINITY || search->from <= search->begin) return search->begin;
  // What happens just as a slice begins is found from the one before.
  return greater(search->begin, slice_start(a, search->from - 2 * tie_span(search->from)));
}

INLINE bool approach_goes_on(const Approach *a, double until) {
  return a->end <= until && a->end < INFINITY;
}

INTERNAL void approach_sample(const Approach *approach, double offset, Sample *sample);

// A part as it is placed in the sample. One that does not turn is only moved on from the last.
INLINE const Collider *sample_collider(const Approach *a, Sample *s, uint32_t part) {
  if (s->keeps_collider)
    collider_move(&s->collider, a->shape->half, s->body.pose.position);
  else
    s->collider = shape_collider(a->shape, part, &s->body.pose, a->motion->flat);
  s->keeps_collider = !a->shape->compound && !motion_turns(a->motion);
  return &s->collider;
}

INLINE double sample_rate(const Sample *sample, Vec3 normal) {
  return vec3_dot(normal,
                  vec3_sub(sample->velocity, surface_velocity(&sample->body, sample->position)));
}

// The least that the rate of a gap along this normal can change by, a second.
INLINE double sample_pull(const Sample *sample, Vec3 normal) {
  if (sample->turning_pull > 0) return -sample->turning_pull;
  return lesser(vec3_dot(normal, sample->acceleration),
                vec3_dot(normal, sample->last_acceleration)) -
         vec3_dot(vec3_abs(normal), sample->limits.acceleration);
}

// For how long a gap is sure to stay open.
INLINE double sample_step(const Sample *sample, double gap, Vec3 normal) {
  double step = time_to_close(gap, sample_rate(sample, normal), sample_pull(sample, normal));
  return lesser(step, sample->limits.duration);
}

// The step of a sample that is far.
INTERNAL double approach_far_step(const Approach *approach, const Sample *sample);

// For how long the ball is sure to move less than a distance against the body.
INLINE double sample_time_to_move(const Sample *sample, double distance) {
  return sample->top_speed > 0 ? lesser(distance / sample->top_speed, sample->limits.duration)
                               : INFINITY;
}

#endif
