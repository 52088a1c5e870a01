#include "approach.h"

// A line, and a body that moves evenly without turning.
INLINE void sample_straight(const Approach *a, double offset, Sample *s) {
  const Motion *motion = a->motion;
  s->position = vec3_add_scaled(a->trajectory.origin, a->trajectory.velocity, offset);
  s->velocity = a->trajectory.velocity;
  s->acceleration = s->last_acceleration = s->body.angular_velocity = VEC3_ZERO;
  s->body.pose.position =
      motion_own_position(motion, NULL, a->stretch.own_time + a->stretch.rate * offset);
  s->body.pose.rotation = motion->pose.rotation;
  s->body.velocity = vec3_mul(motion->velocity, a->stretch.rate);
  s->limits = (MotionLimits){VEC3_ZERO, 0, 0, INFINITY};
  Vec3 speeds = vec3_abs(vec3_sub(s->velocity, s->body.velocity));
  s->top_speed = speeds.x + speeds.y + speeds.z;
  s->turning_pull = 0;
  s->is_far = false;
  s->is_straight = true;
}

static NOINLINE void sample_any(const Approach *a, double offset, Sample *s) {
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

void approach_sample(const Approach *a, double offset, Sample *s) {
  if (a->length == INFINITY && !a->shape->compound && vec3_is_zero(a->motion->spin))
    sample_straight(a, offset, s);
  else
    sample_any(a, offset, s);
}

double approach_far_step(const Approach *a, const Sample *s) {
  Vec3 arm = vec3_sub(s->position, s->body.pose.position);
  double distance = vec3_length(arm), reach = a->shape->bounding_radius + a->ball->radius;
  return sample_step(s, distance - 1.125 * reach, vec3_div(arm, distance));
}
