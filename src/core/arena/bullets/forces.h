// What a kind's forces do to a bullet in free flight.
#ifndef RICOCHET_FORCES_H
#define RICOCHET_FORCES_H

#include "kind.h"

// A cubic through the velocities at the start, middle and end of a turn of this many radians is off
// by under 0.08% of the distance. Gravity is not integrated exactly, so its legs are shorter.
#define LEG_RADIANS 0.5
#define FALLING_LEG_RADIANS 0.25

// Forces are not followed more finely than this, even where a bullet is all but stopped.
#define SHORTEST_LEG 1e-5
#define SHORTEST_FALLING_LEG 2e-3

INTERNAL Kind kind_of(KindOptions options, FlatAxes flat);

// A velocity that keeps its direction when it has no speed.
typedef struct {
  Vec3 heading; // unit, or zero if it has never had one
  double speed;
} Course;

INLINE Course course_of(Vec3 velocity, Vec3 heading_if_stopped) {
  double speed = vec3_length(velocity);
  return speed > TINY_LENGTH ? (Course){vec3_mul(velocity, 1 / speed), speed}
                             : (Course){heading_if_stopped, 0};
}

INLINE Vec3 course_velocity(Course course) { return vec3_mul(course.heading, course.speed); }

// Drag times seconds must be below 1, unless the speed is steady.
INTERNAL Stride forces_stride(const Kind *kind, double seconds);

INTERNAL double decay_time(double x);

// How many strides follow each half of a leg. With gravity, one is not exact.
INLINE int forces_strides(const Kind *kind) { return kind->falls ? 4 : 1; }

INLINE double thrust(const Kind *kind, double speed) {
  return kind->options.acceleration - kind->options.drag * speed;
}

INLINE Course fall(const Kind *kind, Course course, double seconds) {
  course =
      course_of(vec3_add_scaled(course_velocity(course), kind->gravity, seconds), course.heading);
  course.speed = kind_limit_speed(kind, course.speed);
  return course;
}

// Whether gravity can turn a bullet only a little in some seconds.
INLINE bool turns_gently(const Kind *kind, double speed, double seconds) {
  double least =
      greater(speed + lesser(kind->options.acceleration, 0) * seconds, kind->options.min_speed);
  return speed > 0 && 4 * vec3_length(kind->gravity) * seconds < least;
}

// By the midpoint rule on the speed and the heading, which stays right while a limit holds the
// speed.
INTERNAL Course fall_within_limits(const Kind *kind, Course course, double seconds);

// Exact without gravity. With it, the error is of the second order in the stride.
INLINE Course forces_advance(const Kind *kind, Course course, const Stride *stride) {
  if (kind->falls && kind->has_speed_limits && turns_gently(kind, course.speed, stride->seconds))
    return fall_within_limits(kind, course, stride->seconds);
  if (kind->falls) course = fall(kind, course, stride->seconds / 2);
  course.speed = kind_limit_speed(kind, course.speed + thrust(kind, course.speed) * stride->gain);
  if (kind->turning > 0) { // Rodrigues' formula
    Vec3 axis = kind->turning_axis, side = vec3_cross(axis, course.heading);
    Vec3 turned = vec3_add_scaled(course.heading, side, stride->turn.sin);
    course.heading = vec3_add_scaled(turned, vec3_cross(axis, side), 1 - stride->turn.cos);
  }
  return kind->falls ? fall(kind, course, stride->seconds / 2) : course;
}

// When a speed that now changes at `rate` reaches the limit that it is heading for. 0 if it is
// there.
INLINE double time_to_limit(const Kind *kind, double speed, double rate) {
  double limit = rate > 0 ? kind->top_speed : kind->options.min_speed;
  if (fabs(limit - speed) <= SPEED_TOLERANCE * limit || limit == speed) return 0;
  double gain = (limit - speed) / rate, decay = kind->options.drag * gain;
  return decay == 0 ? gain : decay < 0.5 ? gain * decay_time(decay) : INFINITY;
}

// For how long one cubic can follow the flight to within 0.1%. INFINITY if the velocity stays as it
// is.
INLINE double forces_leg_seconds(const Kind *kind, Course course) {
  double pull = kind->falls ? vec3_length(kind->gravity) : 0, speed = course.speed;
  double rate = thrust(kind, speed) + (kind->falls ? vec3_dot(kind->gravity, course.heading) : 0);
  double until_limit = rate != 0 ? time_to_limit(kind, speed, rate) : 0;
  if (until_limit == 0 && kind->turning == 0 && !kind->falls) return INFINITY;

  double seconds = kind->longest_leg;
  // Gravity turns a slow bullet quickly, which matters to whatever acts along the heading.
  if (kind->falls && (kind->options.acceleration != 0 || kind->has_speed_limits))
    seconds = lesser(seconds, greater(FALLING_LEG_RADIANS * speed / pull, SHORTEST_FALLING_LEG));
  // With gravity that time is only a guess, so the limit is neared in several legs.
  if (until_limit > 0)
    seconds = lesser(seconds,
                     kind->falls ? greater(0.75 * until_limit, SHORTEST_FALLING_LEG) : until_limit);
  // A bullet that starts slowly covers little ground, so the same error is a greater share of it.
  // The cubic's error goes with the velocity's third derivative, whose two terms are at right
  // angles in a plain turn.
  double push = (until_limit > 0 || kind->falls ? fabs(kind->options.acceleration) : 0) + pull,
         forcing = kind->forcing;
  if (push == 0 || forcing == 0) return clamp(seconds, SHORTEST_LEG, LARGEST);
  double steady = forcing * speed, gained = 3 * push;
  double third = forcing * forcing *
                 (kind->falls || kind->options.drag > 0
                      ? steady + gained
                      : greater(steady, gained) + lesser(steady, gained) * 0.42);
  while (seconds > SHORTEST_LEG &&
         third * seconds * seconds * seconds > 0.16 * (speed + push * seconds / 8))
    seconds /= 2;
  return clamp(seconds, SHORTEST_LEG, LARGEST);
}

// At one instant, and without steering.
INTERNAL Vec3 forces_acceleration(const Kind *kind, Vec3 velocity);

// Takes out of an acceleration what would carry the speed past a limit that it is at.
INTERNAL Vec3 forces_within_limits(const Kind *kind, Vec3 velocity, Vec3 acceleration);

#endif
