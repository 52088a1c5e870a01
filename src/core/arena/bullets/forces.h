// What a kind's forces do to a bullet in free flight.
#ifndef RICOCHET_FORCES_H
#define RICOCHET_FORCES_H

#include "kind.h"

// A velocity that keeps its direction when it has no speed.
typedef struct {
  Vec3 heading; // unit, or zero if it has never had one
  double speed;
} Course;

// What is the same for every step of one length.
typedef struct {
  double seconds;
  double gain; // of speed, for each unit of acceleration, less what drag takes from it
  SinCos turn;
} Stride;

INLINE Course course_of(Vec3 velocity, Vec3 heading_if_stopped) {
  double speed = vec3_length(velocity);
  return speed > TINY_LENGTH ? (Course){vec3_mul(velocity, 1 / speed), speed}
                             : (Course){heading_if_stopped, 0};
}

INLINE Vec3 course_velocity(Course course) { return vec3_mul(course.heading, course.speed); }

// Drag times seconds must be below 1, unless the speed is steady.
INTERNAL Stride forces_stride(const Kind *kind, double seconds);

// Exact without gravity. With it, the error is of the second order in the stride.
INTERNAL Course forces_advance(const Kind *kind, Course course, const Stride *stride);

// For how long one cubic can follow the flight to within 0.1%. INFINITY if the velocity stays as it
// is.
INTERNAL double forces_leg_seconds(const Kind *kind, Course course);

// At one instant, and without steering.
INTERNAL Vec3 forces_acceleration(const Kind *kind, Vec3 velocity);

// Takes out of an acceleration what would carry the speed past a limit that it is at.
INTERNAL Vec3 forces_within_limits(const Kind *kind, Vec3 velocity, Vec3 acceleration);

#endif
