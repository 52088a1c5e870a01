// Clamping, interpolating and wrapping single numbers, as Unity's Mathf does. Angles are degrees.
#ifndef RICOCHET_SCALAR_H
#define RICOCHET_SCALAR_H

#include "../platform/compiler.h"

INLINE double lesser(double a, double b) { return a < b ? a : b; }

INLINE double greater(double a, double b) { return a > b ? a : b; }

INLINE double clamp(double x, double low, double high) {
  return x < low ? low : x > high ? high : x;
}

INLINE double clamp01(double x) { return clamp(x, 0, 1); }

// Exactly `b` at t = 1, so that a script can test for arrival.
INLINE double lerp(double a, double b, double t) { return t == 1 ? b : a + (b - a) * t; }

INLINE double inverse_lerp(double a, double b, double x) {
  return a == b ? 0 : clamp01((x - a) / (b - a));
}

INLINE double smooth_step(double a, double b, double t) {
  t = clamp01(t);
  return lerp(a, b, t * t * (3 - 2 * t));
}

INLINE double move_towards(double from, double to, double step) {
  if (fabs(to - from) <= step) return to;
  return to >= from ? from + step : from - step;
}

INLINE double repeat(double t, double length) {
  return length == 0 ? 0 : clamp(t - floor(t / length) * length, 0, length);
}

INLINE double ping_pong(double t, double length) {
  return length - fabs(repeat(t, 2 * length) - length);
}

// The shorter way round, in (-180, 180].
INLINE double delta_angle(double from, double to) {
  double delta = repeat(to - from, 360);
  return delta > 180 ? delta - 360 : delta;
}

INLINE double lerp_angle(double a, double b, double t) {
  return a + delta_angle(a, b) * clamp01(t);
}

INLINE double move_towards_angle(double from, double to, double step) {
  double delta = delta_angle(from, to);
  return fabs(delta) < step ? to : move_towards(from, from + delta, step);
}

// As in Unity, 0 for anything that is not positive.
INLINE double next_power_of_two(double x) {
  if (!(x > 1 && x < INFINITY)) return x <= 0 ? 0 : x <= 1 ? 1 : x;
  int exponent;
  return frexp(x, &exponent) == 0.5 ? x : ldexp(1, exponent);
}

INLINE double closest_power_of_two(double x) {
  double above = next_power_of_two(x);
  return above > 1 && x < 0.75 * above ? above / 2 : above;
}

// The smallest float, as in Unity.
#define UNITY_EPSILON 0x1p-149

INLINE bool approximately(double a, double b) {
  return fabs(b - a) < greater(1e-6 * greater(fabs(a), fabs(b)), 8 * UNITY_EPSILON);
}

#endif
