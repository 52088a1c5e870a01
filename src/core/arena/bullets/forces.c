#include "forces.h"

// A cubic through the velocities at the start, middle and end of a turn of this many radians is off
// by under 0.06% of the distance. Gravity is not integrated exactly, so its legs are shorter.
#define LEG_RADIANS 0.45
#define FALLING_LEG_RADIANS 0.25

// Forces are not followed more finely than this, even where a bullet is all but stopped.
#define SHORTEST_LEG 1e-5
#define SHORTEST_FALLING_LEG 2e-3

// (1 - exp(-x)) / x for x below 1, by its series. libm's would differ between machines.
static double decay_mean(double x) {
  static const double terms[] = {1.0 / 6227020800,
                                 1.0 / 479001600,
                                 1.0 / 39916800,
                                 1.0 / 3628800,
                                 1.0 / 362880,
                                 1.0 / 40320,
                                 1.0 / 5040,
                                 1.0 / 720,
                                 1.0 / 120,
                                 1.0 / 24,
                                 1.0 / 6,
                                 1.0 / 2,
                                 1};
  double sum = 0;
  UNROLLED for (size_t i = 0; i < COUNT_OF(terms); i++) sum = terms[i] - x * sum;
  return sum;
}

// -log(1 - x) / x for x below 1/2.
static double decay_time(double x) {
  double y = x / (2 - x), sum = 0;
  for (int odd = 19; odd > 0; odd -= 2) sum = 1.0 / odd + y * y * sum;
  return 2 * sum / (2 - x);
}

Stride forces_stride(const Kind *kind, double seconds) {
  double drag = kind->options.drag;
  return (Stride){seconds, drag > 0 ? seconds * decay_mean(lesser(drag * seconds, 1)) : seconds,
                  kind->turning > 0 ? trig_sincos(kind->turning * seconds) : (SinCos){0, 1}};
}

INLINE double thrust(const Kind *kind, double speed) {
  return kind->options.acceleration - kind->options.drag * speed;
}

static Course fall(const Kind *kind, Course course, double seconds) {
  course =
      course_of(vec3_add_scaled(course_velocity(course), kind->gravity, seconds), course.heading);
  course.speed = kind_limit_speed(kind, course.speed);
  return course;
}

Course forces_advance(const Kind *kind, Course course, const Stride *stride) {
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
static double time_to_limit(const Kind *kind, double speed, double rate) {
  double limit = rate > 0 ? kind->top_speed : kind->options.min_speed;
  if (fabs(limit - speed) <= SPEED_TOLERANCE * limit || limit == speed) return 0;
  double gain = (limit - speed) / rate, decay = kind->options.drag * gain;
  return decay == 0 ? gain : decay < 0.5 ? gain * decay_time(decay) : INFINITY;
}

double forces_leg_seconds(const Kind *kind, Course course) {
  double pull = kind->falls ? vec3_length(kind->gravity) : 0, speed = course.speed;
  double rate = thrust(kind, speed) + (kind->falls ? vec3_dot(kind->gravity, course.heading) : 0);
  double until_limit = rate != 0 ? time_to_limit(kind, speed, rate) : 0;
  if (until_limit == 0 && kind->turning == 0 && !kind->falls) return INFINITY;

  double seconds = kind->forcing > 0
                       ? (kind->falls ? FALLING_LEG_RADIANS : LEG_RADIANS) / kind->forcing
                       : INFINITY;
  // Gravity turns a slow bullet quickly, which matters to whatever acts along the heading.
  if (kind->falls && (kind->options.acceleration != 0 || kind->has_speed_limits))
    seconds = lesser(seconds, greater(FALLING_LEG_RADIANS * speed / pull, SHORTEST_FALLING_LEG));
  if (until_limit > 0)
    seconds = lesser(seconds, greater(until_limit, kind->falls ? SHORTEST_FALLING_LEG : 0));
  // A bullet that starts slowly covers little ground, so the same error is a greater share of it.
  double push = fabs(kind->options.acceleration) + pull, forcing = kind->forcing;
  while (push > 0 && forcing > 0 && seconds > SHORTEST_LEG &&
         forcing * forcing * seconds * seconds * seconds * (forcing * speed + 3 * push) >
             0.125 * (speed + push * seconds / 8))
    seconds /= 2;
  return clamp(seconds, SHORTEST_LEG, LARGEST);
}

Vec3 forces_acceleration(const Kind *kind, Vec3 velocity) {
  if (!kind->is_driven) return kind->gravity;
  Course course = course_of(velocity, VEC3_ZERO);
  Vec3 turning =
      vec3_mul(vec3_cross(kind->turning_axis, velocity), kind->turning * RADIANS_PER_DEGREE);
  return vec3_add_scaled(vec3_add(kind->gravity, turning), course.heading,
                         thrust(kind, course.speed));
}

Vec3 forces_within_limits(const Kind *kind, Vec3 velocity, Vec3 acceleration) {
  if (!kind->has_speed_limits) return acceleration;
  Course course = course_of(velocity, VEC3_ZERO);
  double rate = vec3_dot(acceleration, course.heading);
  bool is_held = rate != 0 && time_to_limit(kind, course.speed, rate) == 0;
  return is_held ? vec3_add_scaled(acceleration, course.heading, -rate) : acceleration;
}
