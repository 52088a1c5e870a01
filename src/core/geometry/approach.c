#include "approach.h"

// A power of two of seconds. A slice holds only a few pieces of a path.
static double slice_length(const Motion *motion) {
  double length = 1;
  const Path *path = motion->path;
  while (path && length > 0x1p-10 && length * motion->rate * path->piece_count > 4 * path->duration)
    length /= 2;
  return length;
}

// Straight against straight is solved in a few steps from any distance, so it needs no slices.
static bool is_sliced(const Approach *a) {
  return a->ball->trajectory.curved || a->motion->path ||
         (a->with_rotation && motion_turns(a->motion));
}

static void open_slice(Approach *a, double time) {
  a->time = time;
  a->stretch = motion_stretch(a->motion, time);
  a->end = a->stretch.end;
  if (is_sliced(a)) {
    double length = slice_length(a->motion), next = (floor(time / length) + 1) * length;
    if (next > time) a->end = lesser(a->end, next);
  }
  a->trajectory = trajectory_from(&a->ball->trajectory, time - a->ball->start);
  double scale = vec3_extent(a->trajectory.origin) + vec3_extent(a->motion->pose.position) +
                 a->shape->bounding_radius + a->ball->radius;
  scale += a->motion->path ? box_scale(a->motion->path->bounds)
                           : vec3_extent(a->motion->velocity) * fabs(a->stretch.own_time);
  a->skin = contact_skin(scale);
}

void approach_begin(Approach *a, const Ball *ball, const Shape *shape, const Motion *motion,
                    const Search *search) {
  a->ball = ball;
  a->shape = shape;
  a->motion = motion;
  a->with_rotation = !shape_is_sphere(shape);
  double time = search->begin;
  if (search->from > time && is_sliced(a)) {
    // What happens just as a slice begins is found from the one before.
    double length = slice_length(motion);
    time = greater(time, (ceil((search->from - tie_span(search->from)) / length) - 1) * length);
  }
  open_slice(a, time);
}

bool approach_next_slice(Approach *a, double until) {
  if (a->end > until || a->end == INFINITY) return false;
  open_slice(a, a->end);
  return true;
}

void approach_sample(const Approach *a, double offset, Sample *s) {
  const Trajectory *t = &a->trajectory;
  double left = a->end - a->time - offset, reach = a->shape->bounding_radius + a->ball->radius;
  double last =
      greater(lesser(offset + left, a->ball->duration - (a->time - a->ball->start)), offset);
  s->position = trajectory_position(t, offset);
  s->velocity = trajectory_velocity(t, offset);
  s->acceleration = trajectory_acceleration(t, offset);
  s->last_acceleration = trajectory_acceleration(t, last);
  s->body = motion_place(a->motion, &a->stretch, offset, false);
  double arm_square = vec3_square(vec3_sub(s->position, s->body.pose.position));
  bool turns = a->with_rotation && motion_turns(a->motion);
  s->is_far = (turns || a->shape->compound) && arm_square > 2 * reach * reach;
  bool with_rotation = a->with_rotation && !s->is_far;
  if (with_rotation) s->body = motion_place(a->motion, &a->stretch, offset, true);
  s->limits = motion_limits(a->motion, &a->stretch, offset, with_rotation);

  double spin = s->limits.angular_speed;
  Vec3 pulls = vec3_add(vec3_max(vec3_abs(s->acceleration), vec3_abs(s->last_acceleration)),
                        s->limits.acceleration);
  Vec3 speeds = vec3_abs(vec3_sub(s->velocity, s->body.velocity));
  double pull = pulls.x + pulls.y + pulls.z;
  s->is_straight = pull == 0 && spin == 0;
  s->turning_pull = 0;
  s->top_speed = speeds.x + speeds.y + speeds.z;
  if (s->is_straight) return;
  // Bounds are tighter over less time, and no step needs to be longer than it takes to get across.
  double speed = s->top_speed, arm = sqrt(arm_square);
  double span = lesser(left, s->limits.duration);
  if (spin > 0) span = s->limits.duration = lesser(span, greater(4 * reach / speed, CUSP_SECONDS));
  speed += pull * span;
  arm += speed * span;
  s->top_speed = speed + spin * arm;
  if (spin > 0)
    s->turning_pull =
        pull + 2 * spin * speed + (spin * spin + s->limits.angular_acceleration) * arm;
}

double approach_far_step(const Approach *a, const Sample *s) {
  Vec3 arm = vec3_sub(s->position, s->body.pose.position);
  double distance = vec3_length(arm), reach = a->shape->bounding_radius + a->ball->radius;
  return sample_step(s, distance - 1.125 * reach, vec3_div(arm, distance));
}
