#include "flight.h"

INLINE Vec3 kept_heading(const Bullet *bullet) {
  if (!leg_has(bullet->leg, BULLET_STOPPED)) return VEC3_ZERO;
  return vec3_direction((Vec3){bullet->heading->x, bullet->heading->y, bullet->heading->z});
}

INLINE void keep_heading(const Bullet *bullet, Vec3 heading) {
  *bullet->heading = (Heading){(float)heading.x, (float)heading.y, (float)heading.z};
  leg_set(bullet->leg, vec3_is_zero(heading) ? 0 : BULLET_STOPPED);
}

void flight_rest(const Bullet *bullet, double time, Vec3 position) {
  Vec3 heading = course_of(bullet->leg->velocity, kept_heading(bullet)).heading;
  flight_place(bullet, time, position, VEC3_ZERO);
  leg_set(bullet->leg, BULLET_RESTING | BULLET_GROUNDED);
  if (kind_curves(bullet->kind)) keep_heading(bullet, heading);
}

static bool has_closed_form(const Bullet *bullet) {
  return leg_has(bullet->leg, BULLET_CURVED) && !leg_has(bullet->leg, BULLET_SLIDING) &&
         !bullet->kind->falls;
}

FlightState flight_state(const Bullet *bullet, double after) {
  FlightState state = flight_read(bullet, after);
  if (after > 0 && has_closed_form(bullet)) {
    Stride stride = forces_stride(bullet->kind, lesser(after, bullet->curve->duration));
    Course course = forces_advance(bullet->kind,
                                   course_of(bullet->leg->velocity, kept_heading(bullet)), &stride);
    if (leg_has(bullet->leg, BULLET_LOCKED))
      course.heading = course_of(state.velocity, course.heading).heading;
    state.velocity = course_velocity(course);
    if (course.speed == 0) state.heading = course.heading;
  } else if (vec3_is_zero(state.velocity)) {
    state.heading = kept_heading(bullet);
  }
  return state;
}

INLINE FlightState state_at_end(const Bullet *bullet) {
  Trajectory t = leg_trajectory(bullet->leg, bullet->curve);
  double duration = bullet->curve->duration;
  FlightState state = {trajectory_position(&t, duration), trajectory_velocity(&t, duration),
                       VEC3_ZERO};
  if (vec3_extent(state.velocity) > SPEED_TOLERANCE * vec3_extent(t.velocity)) return state;
  Vec3 last_velocity = trajectory_velocity(&t, 0.999 * duration);
  return (FlightState){state.position, VEC3_ZERO,
                       course_of(last_velocity, kept_heading(bullet)).heading};
}

FlightState flight_end(const Bullet *bullet) { return state_at_end(bullet); }

// Holds the speed exactly at a limit that it has all but reached, and stops a bullet that has no
// way left to go.
INLINE double settled_speed(const Kind *kind, double speed, Vec3 position) {
  double low = kind->options.min_speed, high = kind->top_speed;
  if (speed <= low * (1 + SPEED_TOLERANCE)) return low;
  if (speed >= high * (1 - SPEED_TOLERANCE)) return high;
  bool only_fades = kind->options.acceleration <= 0 && !kind->falls;
  return only_fades && speed <= kind->options.drag * DBL_EPSILON * vec3_extent(position) ? low
                                                                                         : speed;
}

typedef struct {
  Course course;
  Vec3 position;
  double time;
} Flyer;

INLINE void steer_stride(Flyer *flyer, Vec3 last_velocity, const Kind *kind, const Quarry *quarry,
                         const Pursuit *pursuit, double seconds) {
  flyer->time += seconds;
  Vec3 goal = vec3_add(motion_position(quarry->motion, flyer->time), pursuit->offset);
  Vec3 halfway = vec3_add_scaled(flyer->position, last_velocity, seconds / 2),
       heading = flyer->course.heading;
  // It aims from where it will be, which depends on how it aims.
  Vec3 way = vec3_sub(goal, halfway);
  flyer->course.heading =
      steering_turn(heading, way, kind->options.turn_rate * seconds, quarry->motion->flat);
  flyer->position = vec3_add_scaled(halfway, course_velocity(flyer->course), seconds / 2);
}

// The cubic whose velocity has changed by these amounts at its middle and its end.
INLINE void set_curve(const Bullet *bullet, const Vec3 changes[2], double seconds) {
  double pace = 1 / seconds;
  Vec3 jerk = vec3_mul(vec3_add_scaled(changes[1], changes[0], -2), 4 * pace * pace);
  Curve *curve = bullet->curve;
  *curve = (Curve){VEC3_ZERO, {(float)jerk.x, (float)jerk.y, (float)jerk.z}, (float)seconds};
  // From the rounded jerk, so that the velocity at the end is still right.
  jerk = (Vec3){curve->jerk[0], curve->jerk[1], curve->jerk[2]};
  curve->acceleration = vec3_add_scaled(vec3_mul(changes[1], pace), jerk, -seconds / 2);
  leg_set(bullet->leg, BULLET_CURVED);
}

INLINE void fit_curve(const Bullet *bullet, Course course, double seconds, const Quarry *quarry,
                      const Pursuit *pursuit) {
  const Kind *kind = bullet->kind;
  int strides = forces_strides(kind);
  Stride stride = seconds == kind->longest_leg ? kind->usual_stride
                                               : forces_stride(kind, seconds / (2 * strides));
  Flyer flyer = {course, bullet->leg->origin, bullet->leg->start};
  Vec3 changes[2];
  UNROLLED for (int half = 0; half < 2; half++) {
    for (int i = 0; i < strides; i++) {
      Vec3 last_velocity = course_velocity(flyer.course);
      flyer.course = forces_advance(kind, flyer.course, &stride);
      if (pursuit->turns)
        steer_stride(&flyer, last_velocity, kind, quarry, pursuit, stride.seconds);
    }
    changes[half] = vec3_sub(course_velocity(flyer.course), bullet->leg->velocity);
  }
  set_curve(bullet, changes, seconds);
}

// The commonest leg, which needs neither a heading nor a search for its length. False if this is
// not one.
INLINE bool cruise(const Bullet *bullet) {
  const Kind *kind = bullet->kind;
  Vec3 velocity = bullet->leg->velocity;
  double speed = vec3_length(velocity);
  if (!(speed > kind->cruise_from && speed < kind->cruise_to)) return false;
  double growth = -kind->options.drag;
  if (kind->options.acceleration != 0) growth += kind->options.acceleration / speed;
  Vec3 side = vec3_cross(kind->turning_axis, velocity), back = vec3_cross(kind->turning_axis, side),
       changes[2];
  UNROLLED for (int i = 0; i < 2; i++) {
    const Stride *stride = i ? &kind->whole_stride : &kind->usual_stride;
    Vec3 turn = vec3_add_scaled(vec3_mul(side, stride->turn.sin), back, 1 - stride->turn.cos);
    changes[i] = vec3_add_scaled(turn, vec3_add(velocity, turn), growth * stride->gain);
  }
  set_curve(bullet, changes, kind->longest_leg);
  return true;
}

void flight_steer(const Bullet *bullet, Vec3 heading, const Quarry *quarry) {
  const Kind *kind = bullet->kind;
  Leg *leg = bullet->leg;
  Course course = course_of(leg->velocity, heading);
  Pursuit pursuit = {false, INFINITY, VEC3_ZERO};
  if (quarry) pursuit = steering_begin(kind, quarry, leg->start, leg->origin, &course);
  bool has_heading = !vec3_is_zero(course.heading);
  double speed = has_heading ? settled_speed(kind, course.speed, leg->origin) : 0;
  if (quarry || speed != course.speed || speed == 0)
    leg->velocity = course_velocity((Course){course.heading, speed});
  course.speed = speed;
  if (speed == 0) {
    keep_heading(bullet, course.heading);
    double push = has_heading || kind->options.acceleration < 0 ? kind->options.acceleration : 0;
    if (vec3_length(kind->gravity) + push <= 0)
      return; // nothing sets it going, or its brakes hold it
  }
  double seconds =
      lesser(kind->is_driven ? forces_leg_seconds(kind, course) : INFINITY, pursuit.seconds);
  if (seconds < INFINITY) seconds = (float)greater(seconds, tie_span(leg->start));
  if (pursuit.turns || (kind->is_driven && seconds < INFINITY))
    fit_curve(bullet, course, seconds, quarry, &pursuit);
  else if (kind->falls || seconds < INFINITY)
    flight_bend(bullet, kind->gravity, seconds);
}

void flight_drive(const Bullet *bullet) {
  if (!cruise(bullet)) flight_steer(bullet, VEC3_ZERO, NULL);
}

void flight_go_on(const Bullet *bullet, double time) {
  FlightState state = state_at_end(bullet);
  flight_begin(bullet, time, &state, NULL);
}
