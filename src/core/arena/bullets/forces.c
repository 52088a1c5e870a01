#include "forces.h"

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
double decay_time(double x) {
  double y = x / (2 - x), sum = 0;
  for (int odd = 19; odd > 0; odd -= 2) sum = 1.0 / odd + y * y * sum;
  return 2 * sum / (2 - x);
}

Stride forces_stride(const Kind *kind, double seconds) {
  double drag = kind->options.drag;
  return (Stride){seconds, drag > 0 ? seconds * decay_mean(lesser(drag * seconds, 1)) : seconds,
                  kind->turning > 0 ? trig_sincos(kind->turning * seconds) : (SinCos){0, 1}};
}

// Anything slower may be about to stop.
#define SLOWEST_CRUISE 1e-3

// The factor of 5 keeps the speed high enough, against its thrust, for a leg of full length.
static void find_cruise(Kind *kind) {
  const KindOptions *options = &kind->options;
  double gained = options->acceleration * kind->whole_stride.gain,
         kept = 1 - options->drag * kind->whole_stride.gain;
  double low = options->min_speed * (1 + 4 * SPEED_TOLERANCE),
         high = kind->top_speed * (1 - 4 * SPEED_TOLERANCE);
  kind->cruise_from = INFINITY;
  kind->cruise_to = 0;
  if (kind->falls || kind->forcing == 0) return;
  kind->cruise_from =
      greater(greater(low, (low - gained) / kept),
              greater(5 * fabs(options->acceleration) / kind->forcing, SLOWEST_CRUISE));
  kind->cruise_to = lesser(high, (high - gained) / kept);
}

Kind kind_of(KindOptions options, FlatAxes flat) {
  Kind kind;
  kind.options = options;
  kind.gravity = flatten(options.gravity, flat);
  // In a flat arena, only a turn about the flat axis keeps a bullet in the plane.
  Vec3 turning = options.angular_velocity;
  if (flat) turning = flat & (flat - 1) ? VEC3_ZERO : vec3_sub(turning, flatten(turning, flat));
  kind.turning_axis = vec3_direction(turning);
  kind.turning = vec3_length(turning);
  kind.top_speed = lesser(options.max_speed, LARGEST);
  kind.forcing = kind.turning * RADIANS_PER_DEGREE + options.drag;
  kind.slide_friction = options.friction >= 0 ? options.friction : options.bounciness < 1;
  kind.falls = !vec3_is_zero(kind.gravity);
  kind.has_speed_limits = options.min_speed > 0 || options.max_speed < INFINITY;
  kind.is_driven =
      kind.forcing > 0 || options.acceleration != 0 || (kind.falls && kind.has_speed_limits);
  kind.push = vec3_length(kind.gravity) + greater(options.acceleration, 0);
  kind.bounces_plainly = !kind_curves(&kind) && !kind.has_speed_limits && options.friction < 0 &&
                         !kind_hears(&kind, EVENT_BOUNCE);
  kind.longest_leg =
      kind.forcing > 0
          ? (float)lesser((kind.falls ? FALLING_LEG_RADIANS : LEG_RADIANS) / kind.forcing, LARGEST)
          : INFINITY;
  kind.usual_stride =
      forces_stride(&kind, kind.forcing > 0 ? kind.longest_leg / (2 * forces_strides(&kind)) : 0);
  kind.whole_stride = forces_stride(&kind, kind.forcing > 0 ? kind.longest_leg : 0);
  find_cruise(&kind);
  return kind;
}

Vec3 forces_acceleration(const Kind *kind, Vec3 velocity) {
  if (!kind->is_driven) return kind->gravity;
  Course course = course_of(velocity, VEC3_ZERO);
  Vec3 turning =
      vec3_mul(vec3_cross(kind->turning_axis, velocity), kind->turning * RADIANS_PER_DEGREE);
  return vec3_add_scaled(vec3_add(kind->gravity, turning), course.heading,
                         thrust(kind, course.speed));
}

// Moves a course on by the rates that another has.
static Course change_course(const Kind *kind, Course course, Course at, double seconds) {
  double speed = greater(at.speed, TINY_LENGTH);
  Vec3 acceleration = forces_acceleration(kind, vec3_mul(at.heading, speed));
  double along = vec3_dot(acceleration, at.heading);
  Vec3 aside = vec3_add_scaled(acceleration, at.heading, -along);
  return (Course){vec3_direction(vec3_add_scaled(course.heading, aside, seconds / speed)),
                  kind_limit_speed(kind, course.speed + along * seconds)};
}

Course fall_within_limits(const Kind *kind, Course course, double seconds) {
  return change_course(kind, course, change_course(kind, course, course, seconds / 2), seconds);
}

Vec3 forces_within_limits(const Kind *kind, Vec3 velocity, Vec3 acceleration) {
  if (!kind->has_speed_limits) return acceleration;
  Course course = course_of(velocity, VEC3_ZERO);
  double rate = vec3_dot(acceleration, course.heading);
  bool is_held = rate != 0 && time_to_limit(kind, course.speed, rate) == 0;
  return is_held ? vec3_add_scaled(acceleration, course.heading, -rate) : acceleration;
}
