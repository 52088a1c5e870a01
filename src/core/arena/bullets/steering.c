#include "steering.h"

// A turn through less than this, or one that would be over sooner than this, is made at once.
#define SNAP_DEGREES 0.5
#define SNAP_SECONDS 1e-3

// The most that one leg turns through, which keeps it within 0.1%.
#define LEG_DEGREES 24

// A bullet looks again after this many seconds at most, or this many if the script moves its
// target.
#define LONGEST_PURSUIT 0.5
#define LONGEST_SCRIPTED_PURSUIT 0.25
#define SHORTEST_PURSUIT 1e-6

Vec3 steering_turn(Vec3 heading, Vec3 way, double degrees, FlatAxes flat) {
  Course wanted = course_of(way, heading);
  // The chord between two unit vectors is shorter than their angle, but never by this much.
  double chord = 0.6 * degrees * RADIANS_PER_DEGREE;
  if (degrees >= 180 || vec3_square(vec3_sub(wanted.heading, heading)) <= chord * chord)
    return wanted.heading;
  // One that must turn right round does so within the plane of play.
  Turn turn = turn_between(heading, wanted.heading, upright_axis(flat));
  SinCos limit = trig_sincos(degrees);
  return turn.sin * limit.cos > turn.cos * limit.sin ? flatten(turn_by(heading, turn, limit), flat)
                                                     : wanted.heading;
}

// The radius of the tightest turn that the bullet can hold. One that has its target behind it must
// allow for all that will happen before it has come round.
static double turning_radius(const Kind *kind, double speed, bool is_behind) {
  double rate = kind->options.turn_rate;
  if (!is_behind) return speed / (rate * RADIANS_PER_DEGREE);
  double pull = vec3_length(kind->gravity);
  rate = greater(rate - kind->turning - pull / speed * DEGREES_PER_RADIAN, rate / 4);
  double gained = greater(kind->options.acceleration - kind->options.drag * speed, 0) * 360 / rate +
                  pull * 90 / rate;
  return 1.05 * kind_limit_speed(kind, speed + gained) / (rate * RADIANS_PER_DEGREE);
}

// How far the bullet must fly on before the target is no longer inside its turning circle, or 0.
static double distance_to_fly_on(const Kind *kind, Course course, Vec3 way, double reach) {
  double ahead = vec3_dot(way, course.heading),
         aside = vec3_length(vec3_cross(course.heading, way));
  double radius = turning_radius(kind, course.speed, ahead < 0), inner = radius - reach / 2;
  double square = inner * inner - (radius - aside) * (radius - aside);
  return inner > 0 && ahead * ahead < square ? ahead + sqrt(square) + radius / 100 : 0;
}

// The share of the time to go that one leg of pursuit can take. The slower the target, the
// straighter the chase.
static double pursuit_share(double speed, double target_speed) {
  return target_speed < 0.02 * speed ? 0.9 : target_speed < 0.1 * speed ? 0.6 : 0.35;
}

Pursuit steering_begin(const Kind *kind, const Quarry *quarry, double time, Vec3 position,
                       Course *course) {
  const Shape *shape = quarry->shape;
  const Motion *motion = quarry->motion;
  double rate = kind->options.turn_rate, speed = course->speed;
  double longest = quarry->is_scripted ? LONGEST_SCRIPTED_PURSUIT : LONGEST_PURSUIT;
  Pursuit pursuit = {false, INFINITY, VEC3_ZERO};
  if (rate == 0) return pursuit;

  Placement target = motion_at(motion, time, !shape_is_sphere(shape));
  double reach = shape->radius + kind->options.radius;
  double gap = vec3_distance(position, target.pose.position) - reach;
  if (!shape_is_sphere(shape)) {
    uint32_t part;
    gap = shape_proximity(shape, &target.pose, motion->flat, position, &part).distance -
          kind->options.radius;
    pursuit.offset = vec3_sub(shape_collider(shape, part, &target.pose, motion->flat).center,
                              target.pose.position);
    reach = shape_half_thickness(shape) + kind->options.radius;
  }
  Vec3 way = vec3_sub(vec3_add(target.pose.position, pursuit.offset), position);
  Course wanted = course_of(way, course->heading);
  double distance = wanted.speed, target_speed = vec3_length(target.velocity);
  double closing = speed + target_speed + sqrt(greater(kind->options.acceleration, 0) * distance);
  if (gap <= 0 ||
      distance <= closing * SHORTEST_PURSUIT) { // it is there, and must come out to turn
    pursuit.seconds = clamp(reach / closing, SNAP_SECONDS, longest);
    return pursuit;
  }

  double snap = SNAP_DEGREES * RADIANS_PER_DEGREE;
  bool is_aimed = rate == INFINITY || vec3_is_zero(course->heading) ||
                  vec3_square(vec3_sub(wanted.heading, course->heading)) <= snap * snap;
  double turning_time = is_aimed ? 0 : vec3_angle(course->heading, way) / rate;
  if (turning_time <= SNAP_SECONDS) {
    course->heading = wanted.heading;
    pursuit.turns =
        quarry->is_scripted || !motion_is_still(motion) || kind->falls || kind->turning > 0;
    pursuit.seconds = pursuit.turns
                          ? lesser(pursuit_share(speed, target_speed) * distance / closing, longest)
                          : distance / closing;
    if (kind->falls)
      pursuit.seconds = lesser(
          pursuit.seconds, greater(0.25 * closing / vec3_length(kind->gravity), 4 * SNAP_SECONDS));
  } else {
    double run = speed > 0 ? distance_to_fly_on(kind, *course, way, reach) : 0;
    pursuit.turns = run == 0;
    pursuit.seconds =
        pursuit.turns ? lesser(lesser(turning_time, LEG_DEGREES / rate), 0.5 * distance / closing)
                      : run / speed;
    pursuit.seconds = lesser(pursuit.seconds, longest);
    if (run > 0 && kind->turning > 0) { // to fly on, it must steer against its own turning
      pursuit.turns = true;
      pursuit.offset = vec3_add_scaled(vec3_sub(position, target.pose.position), course->heading,
                                       16 * (run + distance));
    }
  }
  pursuit.seconds = clamp(pursuit.seconds, SHORTEST_PURSUIT + tie_span(time), LARGEST);
  return pursuit;
}
